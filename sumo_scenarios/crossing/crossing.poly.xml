<?xml version="1.0" encoding="UTF-8"?>
<additional>
    <poly id="north_east" type="building" color="205,198,186" fill="1" layer="-1" shape="7,7 27,7 27,11 250,11 250,250 11,250 11,27 7,27 7,7"/>
    <poly id="south_east" type="building" color="205,198,186" fill="1" layer="-1" shape="7,-7 27,-7 27,-11 250,-11 250,-250 11,-250 11,-27 7,-27 7,-7"/>
    <poly id="south_west" type="building" color="205,198,186" fill="1" layer="-1" shape="-7,-7 -27,-7 -27,-11 -250,-11 -250,-250 -11,-250 -11,-27 -7,-27 -7,-7"/>
    <poly id="north_west" type="building" color="205,198,186" fill="1" layer="-1" shape="-7,7 -27,7 -27,11 -250,11 -250,250 -11,250 -11,27 -7,27 -7,7"/>
</additional>
