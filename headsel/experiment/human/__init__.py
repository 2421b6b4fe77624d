"""Human evaluation: blind sheets go out to judges, and come back to be tallied."""
