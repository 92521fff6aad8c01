"""What people put on a map besides tokens and walls: drawings, props and area templates."""
