-- What a word's closeness is multiplied by in the familiar order. `word` is its row of familiarities, and `query` has the
-- level, standing, synonym and kin of what was asked. measures/familiarity.py gives the reasons for the numbers.
create macro familiar_weight(word, query, antonym, is_association) as
case
    when word.token = query.synonym and not is_association then pow(least(query.ceiling, 10), 0.6)
    else pow(least(word.familiarity::double, query.ceiling), if(is_association, 1, 0.6))
        * least(word.standing::double / greatest(query.standing::double, 0.1), 1)
        * if(word.token between query.first_kin and query.last_kin, 0.6, 1)
        * if(antonym and is_association, 1.4, 1)
end;
