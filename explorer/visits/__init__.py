"""One visitor's way through the pages, in any host: addresses, lessons and answers."""
