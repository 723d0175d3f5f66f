"""The link that makes a site's first admin, and the page on which they set the site up."""
