"""Strict local stand-ins for the services that Inkroom talks to."""
