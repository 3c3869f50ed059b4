-- Where WordNet's marks, the filter list and rarity together go wrong. The entries are model-labelled.
create view corrections as
select kind, unnest(regexp_extract_all(entries, '\S+')) as entry
from (values
    -- These offend enough in one sense to be avoided in all.
    ('word', '
        ball-breaker ball-buster ball_up balls-up ballup bare-assed bastardly berk bollix bollock catamite closet_queen
        cobblers cockup cretinous damn deaf-and-dumb deaf-and-dumb_person deaf-mute eff eskimo esquimau fagged
        family_jewels fart feeblemindedness frig_around fugly gimp gimpiness gimpy gip gipsy golliwog golliwogg gypsy
        half-wit half-witted hard-on harelip harlot harlotry holy_roller homo horniness hottentot idiot_savant
        jew''s-ear jew''s-ears jew-bush jew_bush jewbush jewfish lapplander mahound mental_retardation midget
        miscegenation mohammedan mohammedanism mongolian_race mongolianism mongolism mongoloid moronity moslem
        muhammadan muhammadanism muhammedan nymphet octoroon paddy_wagon papistic papistical paynim pee peeing pillock
        ponce popish popishly prickteaser quadroon queerness romanism romanist romish sex_bomb sex_kitten shmuck
        siamese_twin sissified slattern slatternly sodding sodomize strumpet trollop wandering_jew wench yellow_race
    '),
    -- These everyday words offend in the senses whose keys start so. 1:18 is the class of nouns for people.
    ('sense', '
        abo%1:18 anomaly%1:18 asiatic%1:18 bag%1:18 baggage%1:18 bang_up%2:29 bloody%5:00:00:unmitigated brave%1:18
        broad%1:18 buns%1:08 bushman%1:18:01 butch%5:00:00:homosexual colored%5:00:00:black coloured%5:00:00:black
        cow%1:18 cripple%1:18 crippled%5:00 crookback%1:18 dog%1:18:01 dumb%5:00:01 dummy%1:18:01 epicene% freak%1:18:00
        frog%1:18 hermaphrodite% horny%5:00:00:sexy humpback%1:18 hunchback%1:18 imbecility%1:09 infidel%1:18
        inversion%1:04:02 knock_up%2:29 lapp% monster%1:18:01 monstrosity%1:18 mute%1:18 nappy%5:00 old_bag%1:18
        oriental% papoose%1:18 pederastic% pederasty% prang_up%2:29 primitive%1:18 primitive_person%1:18 psycho%1:18
        retardation%1:09 savage%1:18:00 sexual_inversion%1:04 skirt%1:18 sod%1:18 subnormal%1:18 tinker%1:18:01
        transvestic% welch%2:41 welsh%2:41
    '),
    -- The list holds these, or they look like slang, but they offend nobody outside the senses that are marked.
    ('neutral', '
        abuser aryan backside bestial bosch bosom child_molester cialis clansman clanswoman cox crotch cumquat
        cunnilingus dike dix doggie douche erotism escort eunuch faeces fanny_pack fellatio foursome ganja gay god hadji
        haji hardcore hijacker hoar hobo homo_erectus homo_habilis homo_sapiens hummer ike intersex jerry junkie knob
        licking lucifer lusty make_love masochist mate menage mick mideast molester mossy nazi niggle niggling nonce
        paddy paedophile pansy panty pawn pedophile peyote phallus playboy pollock poop_deck porn pouf preteen pussycat
        raped rapist reefer sadist sanatorium sanchez shag_rug slag snatch spick-and-span stoned stool tart threesome
        tramp transsexual valium viagra whit
    ')
) as lists(kind, entries);
