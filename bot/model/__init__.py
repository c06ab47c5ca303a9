"""The bot's vocabulary: records, events, errors and pure rules. Nothing here reads or writes anything."""
