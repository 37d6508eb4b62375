"""Durable tasks, their steps and their leases."""
