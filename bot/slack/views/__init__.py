"""How things look in Slack: blocks, cards, dialogs and Home."""
