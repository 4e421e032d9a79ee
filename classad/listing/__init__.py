"""Ads as lines of text, in the ways that `condor_status` offers."""
