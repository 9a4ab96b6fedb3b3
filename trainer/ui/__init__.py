"""The Textual kit that the features share: widgets, dialogs, the table and the drill screen."""
