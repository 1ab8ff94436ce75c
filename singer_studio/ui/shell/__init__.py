"""The frame of the editor: its window, menus, notices and transport."""
