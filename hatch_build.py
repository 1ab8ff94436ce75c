"""Puts `resources/` and `models/` inside the wheel, where `singer_studio.paths` finds them."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShippedFiles(BuildHookInterface):
    def initialize(self, version, build_data):
        # An editable install reads the checkout's own folders, and a copy would only go stale.
        if version != "editable":
            for folder in ("resources", "models"):
                build_data["force_include"][folder] = f"singer_studio/_shipped/{folder}"
