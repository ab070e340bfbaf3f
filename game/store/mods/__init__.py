"""Mods on this device: found, installed, authored, and their pictures and sounds."""
