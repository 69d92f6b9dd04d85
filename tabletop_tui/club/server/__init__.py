"""What the server keeps: members, tables, results and talk, and the database that holds them."""
