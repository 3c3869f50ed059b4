-- A word with its British spellings made American, roughly. It is only ever compared between words of one synset, so it may
-- spoil a word, as long as it spoils both spellings alike.
create macro american(word) as
list_reduce(
    string_split(
        'aeroplane>airplane aluminium>aluminum annexe>annex artefact>artifact axe>ax baulk>balk behove>behoove '
        || 'carburettor>carburetor cheque>check cypher>cipher disc>disk doughnut>donut draught>draft epaulette>epaulet '
        || 'flautist>flutist furore>furor gaol>jail gauge>gage gramme>gram grey>gray gryphon>griffin jewellery>jewelry kerb>curb '
        || 'liquorice>licorice maths>math mollusc>mollusk moustach>mustach omelette>omelet pedlar>peddler phoney>phony '
        || 'plough>plow pyjama>pajama sceptic>skeptic sheikh>sheik speciality>specialty storeyed>storied storey>story '
        || 'syphon>siphon titbit>tidbit tyre>tire whiskey>whisky yoghourt>yogurt yoghurt>yogurt '
        || 'eable>able eing>ing ement>ment ll>l nce>nse ogue>og oul>ol our>or ppe>pe ppi>pi sulph>sulf tice>tise xion>ction z>s',
        ' '
    ),
    lambda spelled, rule: replace(spelled, split_part(rule, '>', 1), split_part(rule, '>', 2)),
    word
)
    -- These make `anaemia` anemia, and `centre` and `center` both centr.
    .regexp_replace('[ao]e([^sdr]|[sdr].)', 'e\1', 'g')
    .regexp_replace('([bcghtv])e?re?', '\1r', 'g');
