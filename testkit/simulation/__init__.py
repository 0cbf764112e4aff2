"""Plays every game through the DynamoDB adapter while the cloud misbehaves, from one seed."""
