<?xml version="1.0" encoding="UTF-8"?>
<!-- The urban grid of 3GPP TR 36.885, A.1.2. Each street runs 100 m past the outer junctions,
     so that all 16 have four arms. Vehicles enter and leave there. -->
<nodes>
    <node id="A0" x="0" y="0" type="traffic_light"/>
    <node id="A1" x="0" y="433" type="traffic_light"/>
    <node id="A2" x="0" y="866" type="traffic_light"/>
    <node id="A3" x="0" y="1299" type="traffic_light"/>
    <node id="B0" x="250" y="0" type="traffic_light"/>
    <node id="B1" x="250" y="433" type="traffic_light"/>
    <node id="B2" x="250" y="866" type="traffic_light"/>
    <node id="B3" x="250" y="1299" type="traffic_light"/>
    <node id="C0" x="500" y="0" type="traffic_light"/>
    <node id="C1" x="500" y="433" type="traffic_light"/>
    <node id="C2" x="500" y="866" type="traffic_light"/>
    <node id="C3" x="500" y="1299" type="traffic_light"/>
    <node id="D0" x="750" y="0" type="traffic_light"/>
    <node id="D1" x="750" y="433" type="traffic_light"/>
    <node id="D2" x="750" y="866" type="traffic_light"/>
    <node id="D3" x="750" y="1299" type="traffic_light"/>
    <node id="As" x="0" y="-100" type="dead_end"/>
    <node id="An" x="0" y="1399" type="dead_end"/>
    <node id="Bs" x="250" y="-100" type="dead_end"/>
    <node id="Bn" x="250" y="1399" type="dead_end"/>
    <node id="Cs" x="500" y="-100" type="dead_end"/>
    <node id="Cn" x="500" y="1399" type="dead_end"/>
    <node id="Ds" x="750" y="-100" type="dead_end"/>
    <node id="Dn" x="750" y="1399" type="dead_end"/>
    <node id="w0" x="-100" y="0" type="dead_end"/>
    <node id="e0" x="850" y="0" type="dead_end"/>
    <node id="w1" x="-100" y="433" type="dead_end"/>
    <node id="e1" x="850" y="433" type="dead_end"/>
    <node id="w2" x="-100" y="866" type="dead_end"/>
    <node id="e2" x="850" y="866" type="dead_end"/>
    <node id="w3" x="-100" y="1299" type="dead_end"/>
    <node id="e3" x="850" y="1299" type="dead_end"/>
</nodes>
