"""What all topics draw with: panels, layers, curves, fields and worked lines."""
