"""The editor's commands, each declared once and grouped by the menu that it belongs in."""
