"""What a visitor has made. Their tab owns it, and the session is a cache of it (docs/architecture.md)."""
