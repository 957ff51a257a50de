<?xml version="1.0" encoding="UTF-8"?>
<nodes>
    <node id="centre" x="0" y="0" type="traffic_light" radius="4"/>
    <node id="north" x="0" y="250"/>
    <node id="east" x="250" y="0"/>
    <node id="south" x="0" y="-250"/>
    <node id="west" x="-250" y="0"/>
    <node id="kerb_north_left_near" x="-7.5" y="30"/>
    <node id="kerb_north_left_far" x="-7.5" y="245"/>
    <node id="kerb_north_right_near" x="7.5" y="30"/>
    <node id="kerb_north_right_far" x="7.5" y="245"/>
    <node id="kerb_east_left_near" x="30" y="7.5"/>
    <node id="kerb_east_left_far" x="245" y="7.5"/>
    <node id="kerb_east_right_near" x="30" y="-7.5"/>
    <node id="kerb_east_right_far" x="245" y="-7.5"/>
    <node id="kerb_south_left_near" x="7.5" y="-30"/>
    <node id="kerb_south_left_far" x="7.5" y="-245"/>
    <node id="kerb_south_right_near" x="-7.5" y="-30"/>
    <node id="kerb_south_right_far" x="-7.5" y="-245"/>
    <node id="kerb_west_left_near" x="-30" y="-7.5"/>
    <node id="kerb_west_left_far" x="-245" y="-7.5"/>
    <node id="kerb_west_right_near" x="-30" y="7.5"/>
    <node id="kerb_west_right_far" x="-245" y="7.5"/>
</nodes>
