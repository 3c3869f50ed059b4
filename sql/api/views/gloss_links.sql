-- Relations as the gloss measures group them, and as hso directs them.
create view gloss_links as
from $stored(glosses, gloss_links);
