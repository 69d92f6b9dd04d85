"""Hosting: the match lives in one process, and each ssh connection gets a screen in a process of its own."""
