<?xml version="1.0" encoding="UTF-8"?>
<!-- The kerbs connect to nothing. They hold the parked vehicles. -->
<edges>
    <edge id="north_in" from="north" to="centre"/>
    <edge id="north_out" from="centre" to="north"/>
    <edge id="east_in" from="east" to="centre"/>
    <edge id="east_out" from="centre" to="east"/>
    <edge id="south_in" from="south" to="centre"/>
    <edge id="south_out" from="centre" to="south"/>
    <edge id="west_in" from="west" to="centre"/>
    <edge id="west_out" from="centre" to="west"/>
    <edge id="kerb_north_left" from="kerb_north_left_near" to="kerb_north_left_far" spreadType="center" width="2.4"/>
    <edge id="kerb_north_right" from="kerb_north_right_near" to="kerb_north_right_far" spreadType="center" width="2.4"/>
    <edge id="kerb_east_left" from="kerb_east_left_near" to="kerb_east_left_far" spreadType="center" width="2.4"/>
    <edge id="kerb_east_right" from="kerb_east_right_near" to="kerb_east_right_far" spreadType="center" width="2.4"/>
    <edge id="kerb_south_left" from="kerb_south_left_near" to="kerb_south_left_far" spreadType="center" width="2.4"/>
    <edge id="kerb_south_right" from="kerb_south_right_near" to="kerb_south_right_far" spreadType="center" width="2.4"/>
    <edge id="kerb_west_left" from="kerb_west_left_near" to="kerb_west_left_far" spreadType="center" width="2.4"/>
    <edge id="kerb_west_right" from="kerb_west_right_near" to="kerb_west_right_far" spreadType="center" width="2.4"/>
</edges>
