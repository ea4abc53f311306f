"""What this page computes. It knows nothing of controls or pictures."""
