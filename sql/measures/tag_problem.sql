-- Why a tag cannot narrow a term. It is NULL for a part of speech, and for no tag at all.
create macro tag_problem(tag) as
if(trim(tag::varchar) != '' and walks.part_of_speech(tag) is null, format($tag, trim(tag::varchar)[:20]), null);
