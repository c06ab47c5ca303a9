"""What agents ask and send, in the A2A adapter's own types. Consoles take them from here."""

from threadesk.adapters.a2a.prompt import Answer, CallDecision, Corrections, Entries, Field, PromptContent, ToolCall
from threadesk.adapters.a2a.types import File

__all__ = ["Answer", "CallDecision", "Corrections", "Entries", "Field", "File", "PromptContent", "ToolCall"]
