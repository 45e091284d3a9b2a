"""Asks for other wordings of a draft, refuses those that change what it says, and ranks the rest."""
