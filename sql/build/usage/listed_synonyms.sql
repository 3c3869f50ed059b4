-- Everyday names of things that WordNet files apart, lacks, or ranks below a sense that has gone out of use: to it a fridge is a
-- kind of refrigerator, and pants are bloomers. The list is model-labelled. A group holds only words that a search seldom means
-- otherwise, and opens with the one that gives it its sense, if WordNet has any.
create view listed_synonyms as
select string_split(trim(line), ', ') as words
from unnest(string_split('
    refrigerator, fridge; trousers, pants; cellphone, cell phone, mobile phone; taxicab, taxi, cab; truck, lorry; diaper, nappy;
    garbage, trash, rubbish; dustbin, trash bin, trashcan; eggplant, aubergine; zucchini, courgette; prawn, shrimp;
    cilantro, coriander; chickpea, garbanzo; arugula, rucola; green onion, spring onion, scallion;
    sneaker, tennis shoe; pushchair, stroller; baby carriage, pram; swimsuit, bathing suit; sweater, pullover;
    pantyhose, tights; turtleneck, polo neck; handbag, purse; backpack, rucksack, knapsack; luggage, baggage;
    eyeglasses, spectacles; earphone, headphone; television, tv, telly; laptop, notebook computer; photograph, photo;
    hard disk, hard drive; video game, videogame, computer game;
    curtain, drapes; duvet, comforter; nightstand, bedside table, night table; bookcase, bookshelf; bathtub, tub;
    washcloth, face cloth; countertop, worktop; cooktop, stovetop; barbecue, bbq; wrench, spanner; drywall, plasterboard;
    baseboard, skirting board; clothespin, clothes peg; thumbtack, drawing pin; trash bag, garbage bag, bin bag;
    windshield, windscreen; motorcycle, motorbike; freeway, motorway, expressway; parking lot, car park;
    license plate, number plate; gas station, petrol station, filling station; railroad, railway;
    zip code, postcode, postal code; mailbox, postbox; mailman, postman; drugstore, pharmacy; acetaminophen, paracetamol;
    painkiller, analgesic; sunscreen, sunblock; nail polish, nail varnish; toilet paper, toilet roll, toilet tissue;
    restroom, lavatory; ladybug, ladybird; popsicle, ice lolly; cotton candy, candyfloss;
    cornstarch, cornflour; powdered sugar, icing sugar; ground beef, minced beef;
    takeout, takeaway; realtor, estate agent; lawyer, attorney; curriculum vitae, cv; heart attack, myocardial infarction;
    hypertension, high blood pressure; influenza, flu; veterinarian, veterinary surgeon; advertisement, advert;
    christmas, xmas', ';')) as listed (text)
cross join lateral (select regexp_replace(text, '\s+', ' ', 'g') as line);
