-- Whether the option rank asks for the familiar order.
create macro is_familiar_rank(given) as
case given when 'familiar' then true when 'score' then false else error('rank must be familiar or score.') end;
