# The porting reference's snippets.
