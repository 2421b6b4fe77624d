"""Results for people to read: tables, plots and web pages."""
