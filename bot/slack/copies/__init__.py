"""Copies of an approval's card, for approvers who cannot read its thread and for a policy's card channel."""
