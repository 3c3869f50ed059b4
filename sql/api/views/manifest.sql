-- The manifest that this file was written from: format version, WordNet, and each part's settings.
create view manifest as
select
    (document ->> 'format_version')::integer as format_version,
    document ->> '$.wordnet.version' as wordnet_version,
    document ->> '$.wordnet.checksum' as wordnet_checksum,
    document -> 'parts' as parts
from (select $manifest::json as document);
