"""Write the results: tables, feedback pages and the class report."""
