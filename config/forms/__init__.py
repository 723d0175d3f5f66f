"""What every form uses: widgets, fields, and protection against being sent twice."""
