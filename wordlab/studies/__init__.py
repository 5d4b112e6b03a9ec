"""Questions about finished runs: their groups, differences, scores and maps; and the lesson."""
