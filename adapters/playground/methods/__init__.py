"""The Web API methods that the playground answers. `table` lists them."""
