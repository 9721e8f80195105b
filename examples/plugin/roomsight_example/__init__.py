"""One file for each thing that a package can add to Roomsight."""
