<?xml version="1.0" encoding="UTF-8"?>

<!-- generated on 2026-12-31T15:36:16.361206+00:00 by Eclipse SUMO netconvert 1.28.0
<netconvertConfiguration xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/netconvertConfiguration.xsd">

    <input>
        <node-files value="sumo_scenarios/manhattan/manhattan.nod.xml"/>
        <edge-files value="sumo_scenarios/manhattan/manhattan.edg.xml"/>
    </input>

    <output>
        <output-file value="sumo_scenarios/manhattan/manhattan.net.xml"/>
    </output>

    <processing>
        <offset.disable-normalization value="true"/>
    </processing>

    <building_defaults>
        <default.lanenumber value="2"/>
        <default.lanewidth value="3.5"/>
        <default.speed value="13.89"/>
        <default.junctions.radius value="6"/>
    </building_defaults>

    <tls_building>
        <tls.cycle.time value="60"/>
        <tls.yellow.time value="3"/>
        <tls.allred.time value="1"/>
        <tls.layout value="incoming"/>
    </tls_building>

    <junctions>
        <no-turnarounds value="true"/>
    </junctions>

</netconvertConfiguration>
-->

<net version="1.20" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="0.00,0.00" convBoundary="-100.00,-100.00,850.00,1399.00" origBoundary="-100.00,-100.00,850.00,1399.00" projParameter="!"/>

    <edge id=":A0_0" function="internal">
        <lane id=":A0_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-5.25,13.00 -5.73,9.61 -7.19,7.19 -9.61,5.73 -13.00,5.25"/>
    </edge>
    <edge id=":A0_1" function="internal">
        <lane id=":A0_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-5.25,13.00 -5.25,-13.00"/>
        <lane id=":A0_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-1.75,13.00 -1.75,-13.00"/>
    </edge>
    <edge id=":A0_3" function="internal">
        <lane id=":A0_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-1.75,13.00 -0.83,6.55 1.94,1.94 6.55,-0.83 13.00,-1.75"/>
    </edge>
    <edge id=":A0_4" function="internal">
        <lane id=":A0_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="13.00,5.25 9.61,5.73 7.19,7.19 5.73,9.61 5.25,13.00"/>
    </edge>
    <edge id=":A0_5" function="internal">
        <lane id=":A0_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="13.00,5.25 -13.00,5.25"/>
        <lane id=":A0_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="13.00,1.75 -13.00,1.75"/>
    </edge>
    <edge id=":A0_7" function="internal">
        <lane id=":A0_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="13.00,1.75 6.55,0.83 1.94,-1.94 -0.83,-6.55 -1.75,-13.00"/>
    </edge>
    <edge id=":A0_8" function="internal">
        <lane id=":A0_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="5.25,-13.00 5.73,-9.61 7.19,-7.19 9.61,-5.73 13.00,-5.25"/>
    </edge>
    <edge id=":A0_9" function="internal">
        <lane id=":A0_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="5.25,-13.00 5.25,13.00"/>
        <lane id=":A0_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="1.75,-13.00 1.75,13.00"/>
    </edge>
    <edge id=":A0_11" function="internal">
        <lane id=":A0_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="1.75,-13.00 0.83,-6.55 -1.94,-1.94 -6.55,0.83 -13.00,1.75"/>
    </edge>
    <edge id=":A0_12" function="internal">
        <lane id=":A0_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-13.00,-5.25 -9.61,-5.73 -7.19,-7.19 -5.73,-9.61 -5.25,-13.00"/>
    </edge>
    <edge id=":A0_13" function="internal">
        <lane id=":A0_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-13.00,-5.25 13.00,-5.25"/>
        <lane id=":A0_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-13.00,-1.75 13.00,-1.75"/>
    </edge>
    <edge id=":A0_15" function="internal">
        <lane id=":A0_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-13.00,-1.75 -6.55,-0.83 -1.94,1.94 0.83,6.55 1.75,13.00"/>
    </edge>
    <edge id=":A1_0" function="internal">
        <lane id=":A1_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-5.25,446.00 -5.73,442.61 -7.19,440.19 -9.61,438.73 -13.00,438.25"/>
    </edge>
    <edge id=":A1_1" function="internal">
        <lane id=":A1_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-5.25,446.00 -5.25,420.00"/>
        <lane id=":A1_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-1.75,446.00 -1.75,420.00"/>
    </edge>
    <edge id=":A1_3" function="internal">
        <lane id=":A1_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-1.75,446.00 -0.83,439.55 1.94,434.94 6.55,432.17 13.00,431.25"/>
    </edge>
    <edge id=":A1_4" function="internal">
        <lane id=":A1_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="13.00,438.25 9.61,438.73 7.19,440.19 5.73,442.61 5.25,446.00"/>
    </edge>
    <edge id=":A1_5" function="internal">
        <lane id=":A1_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="13.00,438.25 -13.00,438.25"/>
        <lane id=":A1_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="13.00,434.75 -13.00,434.75"/>
    </edge>
    <edge id=":A1_7" function="internal">
        <lane id=":A1_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="13.00,434.75 6.55,433.83 1.94,431.06 -0.83,426.45 -1.75,420.00"/>
    </edge>
    <edge id=":A1_8" function="internal">
        <lane id=":A1_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="5.25,420.00 5.73,423.39 7.19,425.81 9.61,427.27 13.00,427.75"/>
    </edge>
    <edge id=":A1_9" function="internal">
        <lane id=":A1_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="5.25,420.00 5.25,446.00"/>
        <lane id=":A1_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="1.75,420.00 1.75,446.00"/>
    </edge>
    <edge id=":A1_11" function="internal">
        <lane id=":A1_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="1.75,420.00 0.83,426.45 -1.94,431.06 -6.55,433.83 -13.00,434.75"/>
    </edge>
    <edge id=":A1_12" function="internal">
        <lane id=":A1_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-13.00,427.75 -9.61,427.27 -7.19,425.81 -5.73,423.39 -5.25,420.00"/>
    </edge>
    <edge id=":A1_13" function="internal">
        <lane id=":A1_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-13.00,427.75 13.00,427.75"/>
        <lane id=":A1_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-13.00,431.25 13.00,431.25"/>
    </edge>
    <edge id=":A1_15" function="internal">
        <lane id=":A1_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-13.00,431.25 -6.55,432.17 -1.94,434.94 0.83,439.55 1.75,446.00"/>
    </edge>
    <edge id=":A2_0" function="internal">
        <lane id=":A2_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-5.25,879.00 -5.73,875.61 -7.19,873.19 -9.61,871.73 -13.00,871.25"/>
    </edge>
    <edge id=":A2_1" function="internal">
        <lane id=":A2_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-5.25,879.00 -5.25,853.00"/>
        <lane id=":A2_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-1.75,879.00 -1.75,853.00"/>
    </edge>
    <edge id=":A2_3" function="internal">
        <lane id=":A2_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-1.75,879.00 -0.83,872.55 1.94,867.94 6.55,865.17 13.00,864.25"/>
    </edge>
    <edge id=":A2_4" function="internal">
        <lane id=":A2_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="13.00,871.25 9.61,871.73 7.19,873.19 5.73,875.61 5.25,879.00"/>
    </edge>
    <edge id=":A2_5" function="internal">
        <lane id=":A2_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="13.00,871.25 -13.00,871.25"/>
        <lane id=":A2_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="13.00,867.75 -13.00,867.75"/>
    </edge>
    <edge id=":A2_7" function="internal">
        <lane id=":A2_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="13.00,867.75 6.55,866.83 1.94,864.06 -0.83,859.45 -1.75,853.00"/>
    </edge>
    <edge id=":A2_8" function="internal">
        <lane id=":A2_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="5.25,853.00 5.73,856.39 7.19,858.81 9.61,860.27 13.00,860.75"/>
    </edge>
    <edge id=":A2_9" function="internal">
        <lane id=":A2_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="5.25,853.00 5.25,879.00"/>
        <lane id=":A2_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="1.75,853.00 1.75,879.00"/>
    </edge>
    <edge id=":A2_11" function="internal">
        <lane id=":A2_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="1.75,853.00 0.83,859.45 -1.94,864.06 -6.55,866.83 -13.00,867.75"/>
    </edge>
    <edge id=":A2_12" function="internal">
        <lane id=":A2_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-13.00,860.75 -9.61,860.27 -7.19,858.81 -5.73,856.39 -5.25,853.00"/>
    </edge>
    <edge id=":A2_13" function="internal">
        <lane id=":A2_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-13.00,860.75 13.00,860.75"/>
        <lane id=":A2_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-13.00,864.25 13.00,864.25"/>
    </edge>
    <edge id=":A2_15" function="internal">
        <lane id=":A2_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-13.00,864.25 -6.55,865.17 -1.94,867.94 0.83,872.55 1.75,879.00"/>
    </edge>
    <edge id=":A3_0" function="internal">
        <lane id=":A3_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-5.25,1312.00 -5.73,1308.61 -7.19,1306.19 -9.61,1304.73 -13.00,1304.25"/>
    </edge>
    <edge id=":A3_1" function="internal">
        <lane id=":A3_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-5.25,1312.00 -5.25,1286.00"/>
        <lane id=":A3_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-1.75,1312.00 -1.75,1286.00"/>
    </edge>
    <edge id=":A3_3" function="internal">
        <lane id=":A3_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-1.75,1312.00 -0.83,1305.55 1.94,1300.94 6.55,1298.17 13.00,1297.25"/>
    </edge>
    <edge id=":A3_4" function="internal">
        <lane id=":A3_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="13.00,1304.25 9.61,1304.73 7.19,1306.19 5.73,1308.61 5.25,1312.00"/>
    </edge>
    <edge id=":A3_5" function="internal">
        <lane id=":A3_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="13.00,1304.25 -13.00,1304.25"/>
        <lane id=":A3_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="13.00,1300.75 -13.00,1300.75"/>
    </edge>
    <edge id=":A3_7" function="internal">
        <lane id=":A3_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="13.00,1300.75 6.55,1299.83 1.94,1297.06 -0.83,1292.45 -1.75,1286.00"/>
    </edge>
    <edge id=":A3_8" function="internal">
        <lane id=":A3_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="5.25,1286.00 5.73,1289.39 7.19,1291.81 9.61,1293.27 13.00,1293.75"/>
    </edge>
    <edge id=":A3_9" function="internal">
        <lane id=":A3_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="5.25,1286.00 5.25,1312.00"/>
        <lane id=":A3_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="1.75,1286.00 1.75,1312.00"/>
    </edge>
    <edge id=":A3_11" function="internal">
        <lane id=":A3_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="1.75,1286.00 0.83,1292.45 -1.94,1297.06 -6.55,1299.83 -13.00,1300.75"/>
    </edge>
    <edge id=":A3_12" function="internal">
        <lane id=":A3_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="-13.00,1293.75 -9.61,1293.27 -7.19,1291.81 -5.73,1289.39 -5.25,1286.00"/>
    </edge>
    <edge id=":A3_13" function="internal">
        <lane id=":A3_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="-13.00,1293.75 13.00,1293.75"/>
        <lane id=":A3_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="-13.00,1297.25 13.00,1297.25"/>
    </edge>
    <edge id=":A3_15" function="internal">
        <lane id=":A3_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="-13.00,1297.25 -6.55,1298.17 -1.94,1300.94 0.83,1305.55 1.75,1312.00"/>
    </edge>
    <edge id=":B0_0" function="internal">
        <lane id=":B0_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="244.75,13.00 244.27,9.61 242.81,7.19 240.39,5.73 237.00,5.25"/>
    </edge>
    <edge id=":B0_1" function="internal">
        <lane id=":B0_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="244.75,13.00 244.75,-13.00"/>
        <lane id=":B0_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="248.25,13.00 248.25,-13.00"/>
    </edge>
    <edge id=":B0_3" function="internal">
        <lane id=":B0_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="248.25,13.00 249.17,6.55 251.94,1.94 256.55,-0.83 263.00,-1.75"/>
    </edge>
    <edge id=":B0_4" function="internal">
        <lane id=":B0_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="263.00,5.25 259.61,5.73 257.19,7.19 255.73,9.61 255.25,13.00"/>
    </edge>
    <edge id=":B0_5" function="internal">
        <lane id=":B0_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="263.00,5.25 237.00,5.25"/>
        <lane id=":B0_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="263.00,1.75 237.00,1.75"/>
    </edge>
    <edge id=":B0_7" function="internal">
        <lane id=":B0_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="263.00,1.75 256.55,0.83 251.94,-1.94 249.17,-6.55 248.25,-13.00"/>
    </edge>
    <edge id=":B0_8" function="internal">
        <lane id=":B0_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="255.25,-13.00 255.73,-9.61 257.19,-7.19 259.61,-5.73 263.00,-5.25"/>
    </edge>
    <edge id=":B0_9" function="internal">
        <lane id=":B0_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="255.25,-13.00 255.25,13.00"/>
        <lane id=":B0_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="251.75,-13.00 251.75,13.00"/>
    </edge>
    <edge id=":B0_11" function="internal">
        <lane id=":B0_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="251.75,-13.00 250.83,-6.55 248.06,-1.94 243.45,0.83 237.00,1.75"/>
    </edge>
    <edge id=":B0_12" function="internal">
        <lane id=":B0_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="237.00,-5.25 240.39,-5.73 242.81,-7.19 244.27,-9.61 244.75,-13.00"/>
    </edge>
    <edge id=":B0_13" function="internal">
        <lane id=":B0_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="237.00,-5.25 263.00,-5.25"/>
        <lane id=":B0_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="237.00,-1.75 263.00,-1.75"/>
    </edge>
    <edge id=":B0_15" function="internal">
        <lane id=":B0_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="237.00,-1.75 243.45,-0.83 248.06,1.94 250.83,6.55 251.75,13.00"/>
    </edge>
    <edge id=":B1_0" function="internal">
        <lane id=":B1_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="244.75,446.00 244.27,442.61 242.81,440.19 240.39,438.73 237.00,438.25"/>
    </edge>
    <edge id=":B1_1" function="internal">
        <lane id=":B1_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="244.75,446.00 244.75,420.00"/>
        <lane id=":B1_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="248.25,446.00 248.25,420.00"/>
    </edge>
    <edge id=":B1_3" function="internal">
        <lane id=":B1_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="248.25,446.00 249.17,439.55 251.94,434.94 256.55,432.17 263.00,431.25"/>
    </edge>
    <edge id=":B1_4" function="internal">
        <lane id=":B1_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="263.00,438.25 259.61,438.73 257.19,440.19 255.73,442.61 255.25,446.00"/>
    </edge>
    <edge id=":B1_5" function="internal">
        <lane id=":B1_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="263.00,438.25 237.00,438.25"/>
        <lane id=":B1_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="263.00,434.75 237.00,434.75"/>
    </edge>
    <edge id=":B1_7" function="internal">
        <lane id=":B1_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="263.00,434.75 256.55,433.83 251.94,431.06 249.17,426.45 248.25,420.00"/>
    </edge>
    <edge id=":B1_8" function="internal">
        <lane id=":B1_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="255.25,420.00 255.73,423.39 257.19,425.81 259.61,427.27 263.00,427.75"/>
    </edge>
    <edge id=":B1_9" function="internal">
        <lane id=":B1_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="255.25,420.00 255.25,446.00"/>
        <lane id=":B1_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="251.75,420.00 251.75,446.00"/>
    </edge>
    <edge id=":B1_11" function="internal">
        <lane id=":B1_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="251.75,420.00 250.83,426.45 248.06,431.06 243.45,433.83 237.00,434.75"/>
    </edge>
    <edge id=":B1_12" function="internal">
        <lane id=":B1_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="237.00,427.75 240.39,427.27 242.81,425.81 244.27,423.39 244.75,420.00"/>
    </edge>
    <edge id=":B1_13" function="internal">
        <lane id=":B1_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="237.00,427.75 263.00,427.75"/>
        <lane id=":B1_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="237.00,431.25 263.00,431.25"/>
    </edge>
    <edge id=":B1_15" function="internal">
        <lane id=":B1_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="237.00,431.25 243.45,432.17 248.06,434.94 250.83,439.55 251.75,446.00"/>
    </edge>
    <edge id=":B2_0" function="internal">
        <lane id=":B2_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="244.75,879.00 244.27,875.61 242.81,873.19 240.39,871.73 237.00,871.25"/>
    </edge>
    <edge id=":B2_1" function="internal">
        <lane id=":B2_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="244.75,879.00 244.75,853.00"/>
        <lane id=":B2_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="248.25,879.00 248.25,853.00"/>
    </edge>
    <edge id=":B2_3" function="internal">
        <lane id=":B2_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="248.25,879.00 249.17,872.55 251.94,867.94 256.55,865.17 263.00,864.25"/>
    </edge>
    <edge id=":B2_4" function="internal">
        <lane id=":B2_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="263.00,871.25 259.61,871.73 257.19,873.19 255.73,875.61 255.25,879.00"/>
    </edge>
    <edge id=":B2_5" function="internal">
        <lane id=":B2_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="263.00,871.25 237.00,871.25"/>
        <lane id=":B2_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="263.00,867.75 237.00,867.75"/>
    </edge>
    <edge id=":B2_7" function="internal">
        <lane id=":B2_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="263.00,867.75 256.55,866.83 251.94,864.06 249.17,859.45 248.25,853.00"/>
    </edge>
    <edge id=":B2_8" function="internal">
        <lane id=":B2_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="255.25,853.00 255.73,856.39 257.19,858.81 259.61,860.27 263.00,860.75"/>
    </edge>
    <edge id=":B2_9" function="internal">
        <lane id=":B2_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="255.25,853.00 255.25,879.00"/>
        <lane id=":B2_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="251.75,853.00 251.75,879.00"/>
    </edge>
    <edge id=":B2_11" function="internal">
        <lane id=":B2_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="251.75,853.00 250.83,859.45 248.06,864.06 243.45,866.83 237.00,867.75"/>
    </edge>
    <edge id=":B2_12" function="internal">
        <lane id=":B2_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="237.00,860.75 240.39,860.27 242.81,858.81 244.27,856.39 244.75,853.00"/>
    </edge>
    <edge id=":B2_13" function="internal">
        <lane id=":B2_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="237.00,860.75 263.00,860.75"/>
        <lane id=":B2_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="237.00,864.25 263.00,864.25"/>
    </edge>
    <edge id=":B2_15" function="internal">
        <lane id=":B2_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="237.00,864.25 243.45,865.17 248.06,867.94 250.83,872.55 251.75,879.00"/>
    </edge>
    <edge id=":B3_0" function="internal">
        <lane id=":B3_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="244.75,1312.00 244.27,1308.61 242.81,1306.19 240.39,1304.73 237.00,1304.25"/>
    </edge>
    <edge id=":B3_1" function="internal">
        <lane id=":B3_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="244.75,1312.00 244.75,1286.00"/>
        <lane id=":B3_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="248.25,1312.00 248.25,1286.00"/>
    </edge>
    <edge id=":B3_3" function="internal">
        <lane id=":B3_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="248.25,1312.00 249.17,1305.55 251.94,1300.94 256.55,1298.17 263.00,1297.25"/>
    </edge>
    <edge id=":B3_4" function="internal">
        <lane id=":B3_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="263.00,1304.25 259.61,1304.73 257.19,1306.19 255.73,1308.61 255.25,1312.00"/>
    </edge>
    <edge id=":B3_5" function="internal">
        <lane id=":B3_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="263.00,1304.25 237.00,1304.25"/>
        <lane id=":B3_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="263.00,1300.75 237.00,1300.75"/>
    </edge>
    <edge id=":B3_7" function="internal">
        <lane id=":B3_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="263.00,1300.75 256.55,1299.83 251.94,1297.06 249.17,1292.45 248.25,1286.00"/>
    </edge>
    <edge id=":B3_8" function="internal">
        <lane id=":B3_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="255.25,1286.00 255.73,1289.39 257.19,1291.81 259.61,1293.27 263.00,1293.75"/>
    </edge>
    <edge id=":B3_9" function="internal">
        <lane id=":B3_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="255.25,1286.00 255.25,1312.00"/>
        <lane id=":B3_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="251.75,1286.00 251.75,1312.00"/>
    </edge>
    <edge id=":B3_11" function="internal">
        <lane id=":B3_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="251.75,1286.00 250.83,1292.45 248.06,1297.06 243.45,1299.83 237.00,1300.75"/>
    </edge>
    <edge id=":B3_12" function="internal">
        <lane id=":B3_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="237.00,1293.75 240.39,1293.27 242.81,1291.81 244.27,1289.39 244.75,1286.00"/>
    </edge>
    <edge id=":B3_13" function="internal">
        <lane id=":B3_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="237.00,1293.75 263.00,1293.75"/>
        <lane id=":B3_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="237.00,1297.25 263.00,1297.25"/>
    </edge>
    <edge id=":B3_15" function="internal">
        <lane id=":B3_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="237.00,1297.25 243.45,1298.17 248.06,1300.94 250.83,1305.55 251.75,1312.00"/>
    </edge>
    <edge id=":C0_0" function="internal">
        <lane id=":C0_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="494.75,13.00 494.27,9.61 492.81,7.19 490.39,5.73 487.00,5.25"/>
    </edge>
    <edge id=":C0_1" function="internal">
        <lane id=":C0_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="494.75,13.00 494.75,-13.00"/>
        <lane id=":C0_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="498.25,13.00 498.25,-13.00"/>
    </edge>
    <edge id=":C0_3" function="internal">
        <lane id=":C0_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="498.25,13.00 499.17,6.55 501.94,1.94 506.55,-0.83 513.00,-1.75"/>
    </edge>
    <edge id=":C0_4" function="internal">
        <lane id=":C0_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="513.00,5.25 509.61,5.73 507.19,7.19 505.73,9.61 505.25,13.00"/>
    </edge>
    <edge id=":C0_5" function="internal">
        <lane id=":C0_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="513.00,5.25 487.00,5.25"/>
        <lane id=":C0_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="513.00,1.75 487.00,1.75"/>
    </edge>
    <edge id=":C0_7" function="internal">
        <lane id=":C0_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="513.00,1.75 506.55,0.83 501.94,-1.94 499.17,-6.55 498.25,-13.00"/>
    </edge>
    <edge id=":C0_8" function="internal">
        <lane id=":C0_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="505.25,-13.00 505.73,-9.61 507.19,-7.19 509.61,-5.73 513.00,-5.25"/>
    </edge>
    <edge id=":C0_9" function="internal">
        <lane id=":C0_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="505.25,-13.00 505.25,13.00"/>
        <lane id=":C0_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="501.75,-13.00 501.75,13.00"/>
    </edge>
    <edge id=":C0_11" function="internal">
        <lane id=":C0_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="501.75,-13.00 500.83,-6.55 498.06,-1.94 493.45,0.83 487.00,1.75"/>
    </edge>
    <edge id=":C0_12" function="internal">
        <lane id=":C0_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="487.00,-5.25 490.39,-5.73 492.81,-7.19 494.27,-9.61 494.75,-13.00"/>
    </edge>
    <edge id=":C0_13" function="internal">
        <lane id=":C0_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="487.00,-5.25 513.00,-5.25"/>
        <lane id=":C0_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="487.00,-1.75 513.00,-1.75"/>
    </edge>
    <edge id=":C0_15" function="internal">
        <lane id=":C0_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="487.00,-1.75 493.45,-0.83 498.06,1.94 500.83,6.55 501.75,13.00"/>
    </edge>
    <edge id=":C1_0" function="internal">
        <lane id=":C1_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="494.75,446.00 494.27,442.61 492.81,440.19 490.39,438.73 487.00,438.25"/>
    </edge>
    <edge id=":C1_1" function="internal">
        <lane id=":C1_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="494.75,446.00 494.75,420.00"/>
        <lane id=":C1_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="498.25,446.00 498.25,420.00"/>
    </edge>
    <edge id=":C1_3" function="internal">
        <lane id=":C1_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="498.25,446.00 499.17,439.55 501.94,434.94 506.55,432.17 513.00,431.25"/>
    </edge>
    <edge id=":C1_4" function="internal">
        <lane id=":C1_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="513.00,438.25 509.61,438.73 507.19,440.19 505.73,442.61 505.25,446.00"/>
    </edge>
    <edge id=":C1_5" function="internal">
        <lane id=":C1_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="513.00,438.25 487.00,438.25"/>
        <lane id=":C1_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="513.00,434.75 487.00,434.75"/>
    </edge>
    <edge id=":C1_7" function="internal">
        <lane id=":C1_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="513.00,434.75 506.55,433.83 501.94,431.06 499.17,426.45 498.25,420.00"/>
    </edge>
    <edge id=":C1_8" function="internal">
        <lane id=":C1_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="505.25,420.00 505.73,423.39 507.19,425.81 509.61,427.27 513.00,427.75"/>
    </edge>
    <edge id=":C1_9" function="internal">
        <lane id=":C1_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="505.25,420.00 505.25,446.00"/>
        <lane id=":C1_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="501.75,420.00 501.75,446.00"/>
    </edge>
    <edge id=":C1_11" function="internal">
        <lane id=":C1_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="501.75,420.00 500.83,426.45 498.06,431.06 493.45,433.83 487.00,434.75"/>
    </edge>
    <edge id=":C1_12" function="internal">
        <lane id=":C1_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="487.00,427.75 490.39,427.27 492.81,425.81 494.27,423.39 494.75,420.00"/>
    </edge>
    <edge id=":C1_13" function="internal">
        <lane id=":C1_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="487.00,427.75 513.00,427.75"/>
        <lane id=":C1_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="487.00,431.25 513.00,431.25"/>
    </edge>
    <edge id=":C1_15" function="internal">
        <lane id=":C1_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="487.00,431.25 493.45,432.17 498.06,434.94 500.83,439.55 501.75,446.00"/>
    </edge>
    <edge id=":C2_0" function="internal">
        <lane id=":C2_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="494.75,879.00 494.27,875.61 492.81,873.19 490.39,871.73 487.00,871.25"/>
    </edge>
    <edge id=":C2_1" function="internal">
        <lane id=":C2_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="494.75,879.00 494.75,853.00"/>
        <lane id=":C2_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="498.25,879.00 498.25,853.00"/>
    </edge>
    <edge id=":C2_3" function="internal">
        <lane id=":C2_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="498.25,879.00 499.17,872.55 501.94,867.94 506.55,865.17 513.00,864.25"/>
    </edge>
    <edge id=":C2_4" function="internal">
        <lane id=":C2_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="513.00,871.25 509.61,871.73 507.19,873.19 505.73,875.61 505.25,879.00"/>
    </edge>
    <edge id=":C2_5" function="internal">
        <lane id=":C2_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="513.00,871.25 487.00,871.25"/>
        <lane id=":C2_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="513.00,867.75 487.00,867.75"/>
    </edge>
    <edge id=":C2_7" function="internal">
        <lane id=":C2_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="513.00,867.75 506.55,866.83 501.94,864.06 499.17,859.45 498.25,853.00"/>
    </edge>
    <edge id=":C2_8" function="internal">
        <lane id=":C2_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="505.25,853.00 505.73,856.39 507.19,858.81 509.61,860.27 513.00,860.75"/>
    </edge>
    <edge id=":C2_9" function="internal">
        <lane id=":C2_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="505.25,853.00 505.25,879.00"/>
        <lane id=":C2_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="501.75,853.00 501.75,879.00"/>
    </edge>
    <edge id=":C2_11" function="internal">
        <lane id=":C2_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="501.75,853.00 500.83,859.45 498.06,864.06 493.45,866.83 487.00,867.75"/>
    </edge>
    <edge id=":C2_12" function="internal">
        <lane id=":C2_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="487.00,860.75 490.39,860.27 492.81,858.81 494.27,856.39 494.75,853.00"/>
    </edge>
    <edge id=":C2_13" function="internal">
        <lane id=":C2_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="487.00,860.75 513.00,860.75"/>
        <lane id=":C2_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="487.00,864.25 513.00,864.25"/>
    </edge>
    <edge id=":C2_15" function="internal">
        <lane id=":C2_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="487.00,864.25 493.45,865.17 498.06,867.94 500.83,872.55 501.75,879.00"/>
    </edge>
    <edge id=":C3_0" function="internal">
        <lane id=":C3_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="494.75,1312.00 494.27,1308.61 492.81,1306.19 490.39,1304.73 487.00,1304.25"/>
    </edge>
    <edge id=":C3_1" function="internal">
        <lane id=":C3_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="494.75,1312.00 494.75,1286.00"/>
        <lane id=":C3_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="498.25,1312.00 498.25,1286.00"/>
    </edge>
    <edge id=":C3_3" function="internal">
        <lane id=":C3_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="498.25,1312.00 499.17,1305.55 501.94,1300.94 506.55,1298.17 513.00,1297.25"/>
    </edge>
    <edge id=":C3_4" function="internal">
        <lane id=":C3_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="513.00,1304.25 509.61,1304.73 507.19,1306.19 505.73,1308.61 505.25,1312.00"/>
    </edge>
    <edge id=":C3_5" function="internal">
        <lane id=":C3_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="513.00,1304.25 487.00,1304.25"/>
        <lane id=":C3_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="513.00,1300.75 487.00,1300.75"/>
    </edge>
    <edge id=":C3_7" function="internal">
        <lane id=":C3_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="513.00,1300.75 506.55,1299.83 501.94,1297.06 499.17,1292.45 498.25,1286.00"/>
    </edge>
    <edge id=":C3_8" function="internal">
        <lane id=":C3_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="505.25,1286.00 505.73,1289.39 507.19,1291.81 509.61,1293.27 513.00,1293.75"/>
    </edge>
    <edge id=":C3_9" function="internal">
        <lane id=":C3_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="505.25,1286.00 505.25,1312.00"/>
        <lane id=":C3_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="501.75,1286.00 501.75,1312.00"/>
    </edge>
    <edge id=":C3_11" function="internal">
        <lane id=":C3_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="501.75,1286.00 500.83,1292.45 498.06,1297.06 493.45,1299.83 487.00,1300.75"/>
    </edge>
    <edge id=":C3_12" function="internal">
        <lane id=":C3_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="487.00,1293.75 490.39,1293.27 492.81,1291.81 494.27,1289.39 494.75,1286.00"/>
    </edge>
    <edge id=":C3_13" function="internal">
        <lane id=":C3_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="487.00,1293.75 513.00,1293.75"/>
        <lane id=":C3_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="487.00,1297.25 513.00,1297.25"/>
    </edge>
    <edge id=":C3_15" function="internal">
        <lane id=":C3_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="487.00,1297.25 493.45,1298.17 498.06,1300.94 500.83,1305.55 501.75,1312.00"/>
    </edge>
    <edge id=":D0_0" function="internal">
        <lane id=":D0_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="744.75,13.00 744.27,9.61 742.81,7.19 740.39,5.73 737.00,5.25"/>
    </edge>
    <edge id=":D0_1" function="internal">
        <lane id=":D0_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="744.75,13.00 744.75,-13.00"/>
        <lane id=":D0_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="748.25,13.00 748.25,-13.00"/>
    </edge>
    <edge id=":D0_3" function="internal">
        <lane id=":D0_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="748.25,13.00 749.17,6.55 751.94,1.94 756.55,-0.83 763.00,-1.75"/>
    </edge>
    <edge id=":D0_4" function="internal">
        <lane id=":D0_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="763.00,5.25 759.61,5.73 757.19,7.19 755.73,9.61 755.25,13.00"/>
    </edge>
    <edge id=":D0_5" function="internal">
        <lane id=":D0_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="763.00,5.25 737.00,5.25"/>
        <lane id=":D0_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="763.00,1.75 737.00,1.75"/>
    </edge>
    <edge id=":D0_7" function="internal">
        <lane id=":D0_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="763.00,1.75 756.55,0.83 751.94,-1.94 749.17,-6.55 748.25,-13.00"/>
    </edge>
    <edge id=":D0_8" function="internal">
        <lane id=":D0_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="755.25,-13.00 755.73,-9.61 757.19,-7.19 759.61,-5.73 763.00,-5.25"/>
    </edge>
    <edge id=":D0_9" function="internal">
        <lane id=":D0_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="755.25,-13.00 755.25,13.00"/>
        <lane id=":D0_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="751.75,-13.00 751.75,13.00"/>
    </edge>
    <edge id=":D0_11" function="internal">
        <lane id=":D0_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="751.75,-13.00 750.83,-6.55 748.06,-1.94 743.45,0.83 737.00,1.75"/>
    </edge>
    <edge id=":D0_12" function="internal">
        <lane id=":D0_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="737.00,-5.25 740.39,-5.73 742.81,-7.19 744.27,-9.61 744.75,-13.00"/>
    </edge>
    <edge id=":D0_13" function="internal">
        <lane id=":D0_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="737.00,-5.25 763.00,-5.25"/>
        <lane id=":D0_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="737.00,-1.75 763.00,-1.75"/>
    </edge>
    <edge id=":D0_15" function="internal">
        <lane id=":D0_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="737.00,-1.75 743.45,-0.83 748.06,1.94 750.83,6.55 751.75,13.00"/>
    </edge>
    <edge id=":D1_0" function="internal">
        <lane id=":D1_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="744.75,446.00 744.27,442.61 742.81,440.19 740.39,438.73 737.00,438.25"/>
    </edge>
    <edge id=":D1_1" function="internal">
        <lane id=":D1_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="744.75,446.00 744.75,420.00"/>
        <lane id=":D1_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="748.25,446.00 748.25,420.00"/>
    </edge>
    <edge id=":D1_3" function="internal">
        <lane id=":D1_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="748.25,446.00 749.17,439.55 751.94,434.94 756.55,432.17 763.00,431.25"/>
    </edge>
    <edge id=":D1_4" function="internal">
        <lane id=":D1_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="763.00,438.25 759.61,438.73 757.19,440.19 755.73,442.61 755.25,446.00"/>
    </edge>
    <edge id=":D1_5" function="internal">
        <lane id=":D1_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="763.00,438.25 737.00,438.25"/>
        <lane id=":D1_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="763.00,434.75 737.00,434.75"/>
    </edge>
    <edge id=":D1_7" function="internal">
        <lane id=":D1_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="763.00,434.75 756.55,433.83 751.94,431.06 749.17,426.45 748.25,420.00"/>
    </edge>
    <edge id=":D1_8" function="internal">
        <lane id=":D1_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="755.25,420.00 755.73,423.39 757.19,425.81 759.61,427.27 763.00,427.75"/>
    </edge>
    <edge id=":D1_9" function="internal">
        <lane id=":D1_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="755.25,420.00 755.25,446.00"/>
        <lane id=":D1_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="751.75,420.00 751.75,446.00"/>
    </edge>
    <edge id=":D1_11" function="internal">
        <lane id=":D1_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="751.75,420.00 750.83,426.45 748.06,431.06 743.45,433.83 737.00,434.75"/>
    </edge>
    <edge id=":D1_12" function="internal">
        <lane id=":D1_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="737.00,427.75 740.39,427.27 742.81,425.81 744.27,423.39 744.75,420.00"/>
    </edge>
    <edge id=":D1_13" function="internal">
        <lane id=":D1_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="737.00,427.75 763.00,427.75"/>
        <lane id=":D1_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="737.00,431.25 763.00,431.25"/>
    </edge>
    <edge id=":D1_15" function="internal">
        <lane id=":D1_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="737.00,431.25 743.45,432.17 748.06,434.94 750.83,439.55 751.75,446.00"/>
    </edge>
    <edge id=":D2_0" function="internal">
        <lane id=":D2_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="744.75,879.00 744.27,875.61 742.81,873.19 740.39,871.73 737.00,871.25"/>
    </edge>
    <edge id=":D2_1" function="internal">
        <lane id=":D2_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="744.75,879.00 744.75,853.00"/>
        <lane id=":D2_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="748.25,879.00 748.25,853.00"/>
    </edge>
    <edge id=":D2_3" function="internal">
        <lane id=":D2_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="748.25,879.00 749.17,872.55 751.94,867.94 756.55,865.17 763.00,864.25"/>
    </edge>
    <edge id=":D2_4" function="internal">
        <lane id=":D2_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="763.00,871.25 759.61,871.73 757.19,873.19 755.73,875.61 755.25,879.00"/>
    </edge>
    <edge id=":D2_5" function="internal">
        <lane id=":D2_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="763.00,871.25 737.00,871.25"/>
        <lane id=":D2_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="763.00,867.75 737.00,867.75"/>
    </edge>
    <edge id=":D2_7" function="internal">
        <lane id=":D2_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="763.00,867.75 756.55,866.83 751.94,864.06 749.17,859.45 748.25,853.00"/>
    </edge>
    <edge id=":D2_8" function="internal">
        <lane id=":D2_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="755.25,853.00 755.73,856.39 757.19,858.81 759.61,860.27 763.00,860.75"/>
    </edge>
    <edge id=":D2_9" function="internal">
        <lane id=":D2_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="755.25,853.00 755.25,879.00"/>
        <lane id=":D2_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="751.75,853.00 751.75,879.00"/>
    </edge>
    <edge id=":D2_11" function="internal">
        <lane id=":D2_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="751.75,853.00 750.83,859.45 748.06,864.06 743.45,866.83 737.00,867.75"/>
    </edge>
    <edge id=":D2_12" function="internal">
        <lane id=":D2_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="737.00,860.75 740.39,860.27 742.81,858.81 744.27,856.39 744.75,853.00"/>
    </edge>
    <edge id=":D2_13" function="internal">
        <lane id=":D2_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="737.00,860.75 763.00,860.75"/>
        <lane id=":D2_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="737.00,864.25 763.00,864.25"/>
    </edge>
    <edge id=":D2_15" function="internal">
        <lane id=":D2_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="737.00,864.25 743.45,865.17 748.06,867.94 750.83,872.55 751.75,879.00"/>
    </edge>
    <edge id=":D3_0" function="internal">
        <lane id=":D3_0_0" index="0" speed="7.57" length="12.50" width="3.50" shape="744.75,1312.00 744.27,1308.61 742.81,1306.19 740.39,1304.73 737.00,1304.25"/>
    </edge>
    <edge id=":D3_1" function="internal">
        <lane id=":D3_1_0" index="0" speed="13.89" length="26.00" width="3.50" shape="744.75,1312.00 744.75,1286.00"/>
        <lane id=":D3_1_1" index="1" speed="13.89" length="26.00" width="3.50" shape="748.25,1312.00 748.25,1286.00"/>
    </edge>
    <edge id=":D3_3" function="internal">
        <lane id=":D3_3_0" index="0" speed="10.24" length="23.79" width="3.50" shape="748.25,1312.00 749.17,1305.55 751.94,1300.94 756.55,1298.17 763.00,1297.25"/>
    </edge>
    <edge id=":D3_4" function="internal">
        <lane id=":D3_4_0" index="0" speed="7.57" length="12.50" width="3.50" shape="763.00,1304.25 759.61,1304.73 757.19,1306.19 755.73,1308.61 755.25,1312.00"/>
    </edge>
    <edge id=":D3_5" function="internal">
        <lane id=":D3_5_0" index="0" speed="13.89" length="26.00" width="3.50" shape="763.00,1304.25 737.00,1304.25"/>
        <lane id=":D3_5_1" index="1" speed="13.89" length="26.00" width="3.50" shape="763.00,1300.75 737.00,1300.75"/>
    </edge>
    <edge id=":D3_7" function="internal">
        <lane id=":D3_7_0" index="0" speed="10.24" length="23.79" width="3.50" shape="763.00,1300.75 756.55,1299.83 751.94,1297.06 749.17,1292.45 748.25,1286.00"/>
    </edge>
    <edge id=":D3_8" function="internal">
        <lane id=":D3_8_0" index="0" speed="7.57" length="12.50" width="3.50" shape="755.25,1286.00 755.73,1289.39 757.19,1291.81 759.61,1293.27 763.00,1293.75"/>
    </edge>
    <edge id=":D3_9" function="internal">
        <lane id=":D3_9_0" index="0" speed="13.89" length="26.00" width="3.50" shape="755.25,1286.00 755.25,1312.00"/>
        <lane id=":D3_9_1" index="1" speed="13.89" length="26.00" width="3.50" shape="751.75,1286.00 751.75,1312.00"/>
    </edge>
    <edge id=":D3_11" function="internal">
        <lane id=":D3_11_0" index="0" speed="10.24" length="23.79" width="3.50" shape="751.75,1286.00 750.83,1292.45 748.06,1297.06 743.45,1299.83 737.00,1300.75"/>
    </edge>
    <edge id=":D3_12" function="internal">
        <lane id=":D3_12_0" index="0" speed="7.57" length="12.50" width="3.50" shape="737.00,1293.75 740.39,1293.27 742.81,1291.81 744.27,1289.39 744.75,1286.00"/>
    </edge>
    <edge id=":D3_13" function="internal">
        <lane id=":D3_13_0" index="0" speed="13.89" length="26.00" width="3.50" shape="737.00,1293.75 763.00,1293.75"/>
        <lane id=":D3_13_1" index="1" speed="13.89" length="26.00" width="3.50" shape="737.00,1297.25 763.00,1297.25"/>
    </edge>
    <edge id=":D3_15" function="internal">
        <lane id=":D3_15_0" index="0" speed="10.24" length="23.79" width="3.50" shape="737.00,1297.25 743.45,1298.17 748.06,1300.94 750.83,1305.55 751.75,1312.00"/>
    </edge>

    <edge id="A0A1" from="A0" to="A1" priority="-1">
        <lane id="A0A1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="5.25,13.00 5.25,420.00"/>
        <lane id="A0A1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="1.75,13.00 1.75,420.00"/>
    </edge>
    <edge id="A0As" from="A0" to="As" priority="-1">
        <lane id="A0As_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-5.25,-13.00 -5.25,-100.00"/>
        <lane id="A0As_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-1.75,-13.00 -1.75,-100.00"/>
    </edge>
    <edge id="A0B0" from="A0" to="B0" priority="-1">
        <lane id="A0B0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="13.00,-5.25 237.00,-5.25"/>
        <lane id="A0B0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="13.00,-1.75 237.00,-1.75"/>
    </edge>
    <edge id="A0w0" from="A0" to="w0" priority="-1">
        <lane id="A0w0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-13.00,5.25 -100.00,5.25"/>
        <lane id="A0w0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-13.00,1.75 -100.00,1.75"/>
    </edge>
    <edge id="A1A0" from="A1" to="A0" priority="-1">
        <lane id="A1A0_0" index="0" speed="13.89" length="407.00" width="3.50" shape="-5.25,420.00 -5.25,13.00"/>
        <lane id="A1A0_1" index="1" speed="13.89" length="407.00" width="3.50" shape="-1.75,420.00 -1.75,13.00"/>
    </edge>
    <edge id="A1A2" from="A1" to="A2" priority="-1">
        <lane id="A1A2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="5.25,446.00 5.25,853.00"/>
        <lane id="A1A2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="1.75,446.00 1.75,853.00"/>
    </edge>
    <edge id="A1B1" from="A1" to="B1" priority="-1">
        <lane id="A1B1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="13.00,427.75 237.00,427.75"/>
        <lane id="A1B1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="13.00,431.25 237.00,431.25"/>
    </edge>
    <edge id="A1w1" from="A1" to="w1" priority="-1">
        <lane id="A1w1_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-13.00,438.25 -100.00,438.25"/>
        <lane id="A1w1_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-13.00,434.75 -100.00,434.75"/>
    </edge>
    <edge id="A2A1" from="A2" to="A1" priority="-1">
        <lane id="A2A1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="-5.25,853.00 -5.25,446.00"/>
        <lane id="A2A1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="-1.75,853.00 -1.75,446.00"/>
    </edge>
    <edge id="A2A3" from="A2" to="A3" priority="-1">
        <lane id="A2A3_0" index="0" speed="13.89" length="407.00" width="3.50" shape="5.25,879.00 5.25,1286.00"/>
        <lane id="A2A3_1" index="1" speed="13.89" length="407.00" width="3.50" shape="1.75,879.00 1.75,1286.00"/>
    </edge>
    <edge id="A2B2" from="A2" to="B2" priority="-1">
        <lane id="A2B2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="13.00,860.75 237.00,860.75"/>
        <lane id="A2B2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="13.00,864.25 237.00,864.25"/>
    </edge>
    <edge id="A2w2" from="A2" to="w2" priority="-1">
        <lane id="A2w2_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-13.00,871.25 -100.00,871.25"/>
        <lane id="A2w2_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-13.00,867.75 -100.00,867.75"/>
    </edge>
    <edge id="A3A2" from="A3" to="A2" priority="-1">
        <lane id="A3A2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="-5.25,1286.00 -5.25,879.00"/>
        <lane id="A3A2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="-1.75,1286.00 -1.75,879.00"/>
    </edge>
    <edge id="A3An" from="A3" to="An" priority="-1">
        <lane id="A3An_0" index="0" speed="13.89" length="87.00" width="3.50" shape="5.25,1312.00 5.25,1399.00"/>
        <lane id="A3An_1" index="1" speed="13.89" length="87.00" width="3.50" shape="1.75,1312.00 1.75,1399.00"/>
    </edge>
    <edge id="A3B3" from="A3" to="B3" priority="-1">
        <lane id="A3B3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="13.00,1293.75 237.00,1293.75"/>
        <lane id="A3B3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="13.00,1297.25 237.00,1297.25"/>
    </edge>
    <edge id="A3w3" from="A3" to="w3" priority="-1">
        <lane id="A3w3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-13.00,1304.25 -100.00,1304.25"/>
        <lane id="A3w3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-13.00,1300.75 -100.00,1300.75"/>
    </edge>
    <edge id="AnA3" from="An" to="A3" priority="-1">
        <lane id="AnA3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-5.25,1399.00 -5.25,1312.00"/>
        <lane id="AnA3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-1.75,1399.00 -1.75,1312.00"/>
    </edge>
    <edge id="AsA0" from="As" to="A0" priority="-1">
        <lane id="AsA0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="5.25,-100.00 5.25,-13.00"/>
        <lane id="AsA0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="1.75,-100.00 1.75,-13.00"/>
    </edge>
    <edge id="B0A0" from="B0" to="A0" priority="-1">
        <lane id="B0A0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="237.00,5.25 13.00,5.25"/>
        <lane id="B0A0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="237.00,1.75 13.00,1.75"/>
    </edge>
    <edge id="B0B1" from="B0" to="B1" priority="-1">
        <lane id="B0B1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="255.25,13.00 255.25,420.00"/>
        <lane id="B0B1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="251.75,13.00 251.75,420.00"/>
    </edge>
    <edge id="B0Bs" from="B0" to="Bs" priority="-1">
        <lane id="B0Bs_0" index="0" speed="13.89" length="87.00" width="3.50" shape="244.75,-13.00 244.75,-100.00"/>
        <lane id="B0Bs_1" index="1" speed="13.89" length="87.00" width="3.50" shape="248.25,-13.00 248.25,-100.00"/>
    </edge>
    <edge id="B0C0" from="B0" to="C0" priority="-1">
        <lane id="B0C0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="263.00,-5.25 487.00,-5.25"/>
        <lane id="B0C0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="263.00,-1.75 487.00,-1.75"/>
    </edge>
    <edge id="B1A1" from="B1" to="A1" priority="-1">
        <lane id="B1A1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="237.00,438.25 13.00,438.25"/>
        <lane id="B1A1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="237.00,434.75 13.00,434.75"/>
    </edge>
    <edge id="B1B0" from="B1" to="B0" priority="-1">
        <lane id="B1B0_0" index="0" speed="13.89" length="407.00" width="3.50" shape="244.75,420.00 244.75,13.00"/>
        <lane id="B1B0_1" index="1" speed="13.89" length="407.00" width="3.50" shape="248.25,420.00 248.25,13.00"/>
    </edge>
    <edge id="B1B2" from="B1" to="B2" priority="-1">
        <lane id="B1B2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="255.25,446.00 255.25,853.00"/>
        <lane id="B1B2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="251.75,446.00 251.75,853.00"/>
    </edge>
    <edge id="B1C1" from="B1" to="C1" priority="-1">
        <lane id="B1C1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="263.00,427.75 487.00,427.75"/>
        <lane id="B1C1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="263.00,431.25 487.00,431.25"/>
    </edge>
    <edge id="B2A2" from="B2" to="A2" priority="-1">
        <lane id="B2A2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="237.00,871.25 13.00,871.25"/>
        <lane id="B2A2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="237.00,867.75 13.00,867.75"/>
    </edge>
    <edge id="B2B1" from="B2" to="B1" priority="-1">
        <lane id="B2B1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="244.75,853.00 244.75,446.00"/>
        <lane id="B2B1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="248.25,853.00 248.25,446.00"/>
    </edge>
    <edge id="B2B3" from="B2" to="B3" priority="-1">
        <lane id="B2B3_0" index="0" speed="13.89" length="407.00" width="3.50" shape="255.25,879.00 255.25,1286.00"/>
        <lane id="B2B3_1" index="1" speed="13.89" length="407.00" width="3.50" shape="251.75,879.00 251.75,1286.00"/>
    </edge>
    <edge id="B2C2" from="B2" to="C2" priority="-1">
        <lane id="B2C2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="263.00,860.75 487.00,860.75"/>
        <lane id="B2C2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="263.00,864.25 487.00,864.25"/>
    </edge>
    <edge id="B3A3" from="B3" to="A3" priority="-1">
        <lane id="B3A3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="237.00,1304.25 13.00,1304.25"/>
        <lane id="B3A3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="237.00,1300.75 13.00,1300.75"/>
    </edge>
    <edge id="B3B2" from="B3" to="B2" priority="-1">
        <lane id="B3B2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="244.75,1286.00 244.75,879.00"/>
        <lane id="B3B2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="248.25,1286.00 248.25,879.00"/>
    </edge>
    <edge id="B3Bn" from="B3" to="Bn" priority="-1">
        <lane id="B3Bn_0" index="0" speed="13.89" length="87.00" width="3.50" shape="255.25,1312.00 255.25,1399.00"/>
        <lane id="B3Bn_1" index="1" speed="13.89" length="87.00" width="3.50" shape="251.75,1312.00 251.75,1399.00"/>
    </edge>
    <edge id="B3C3" from="B3" to="C3" priority="-1">
        <lane id="B3C3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="263.00,1293.75 487.00,1293.75"/>
        <lane id="B3C3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="263.00,1297.25 487.00,1297.25"/>
    </edge>
    <edge id="BnB3" from="Bn" to="B3" priority="-1">
        <lane id="BnB3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="244.75,1399.00 244.75,1312.00"/>
        <lane id="BnB3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="248.25,1399.00 248.25,1312.00"/>
    </edge>
    <edge id="BsB0" from="Bs" to="B0" priority="-1">
        <lane id="BsB0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="255.25,-100.00 255.25,-13.00"/>
        <lane id="BsB0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="251.75,-100.00 251.75,-13.00"/>
    </edge>
    <edge id="C0B0" from="C0" to="B0" priority="-1">
        <lane id="C0B0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="487.00,5.25 263.00,5.25"/>
        <lane id="C0B0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="487.00,1.75 263.00,1.75"/>
    </edge>
    <edge id="C0C1" from="C0" to="C1" priority="-1">
        <lane id="C0C1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="505.25,13.00 505.25,420.00"/>
        <lane id="C0C1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="501.75,13.00 501.75,420.00"/>
    </edge>
    <edge id="C0Cs" from="C0" to="Cs" priority="-1">
        <lane id="C0Cs_0" index="0" speed="13.89" length="87.00" width="3.50" shape="494.75,-13.00 494.75,-100.00"/>
        <lane id="C0Cs_1" index="1" speed="13.89" length="87.00" width="3.50" shape="498.25,-13.00 498.25,-100.00"/>
    </edge>
    <edge id="C0D0" from="C0" to="D0" priority="-1">
        <lane id="C0D0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="513.00,-5.25 737.00,-5.25"/>
        <lane id="C0D0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="513.00,-1.75 737.00,-1.75"/>
    </edge>
    <edge id="C1B1" from="C1" to="B1" priority="-1">
        <lane id="C1B1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="487.00,438.25 263.00,438.25"/>
        <lane id="C1B1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="487.00,434.75 263.00,434.75"/>
    </edge>
    <edge id="C1C0" from="C1" to="C0" priority="-1">
        <lane id="C1C0_0" index="0" speed="13.89" length="407.00" width="3.50" shape="494.75,420.00 494.75,13.00"/>
        <lane id="C1C0_1" index="1" speed="13.89" length="407.00" width="3.50" shape="498.25,420.00 498.25,13.00"/>
    </edge>
    <edge id="C1C2" from="C1" to="C2" priority="-1">
        <lane id="C1C2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="505.25,446.00 505.25,853.00"/>
        <lane id="C1C2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="501.75,446.00 501.75,853.00"/>
    </edge>
    <edge id="C1D1" from="C1" to="D1" priority="-1">
        <lane id="C1D1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="513.00,427.75 737.00,427.75"/>
        <lane id="C1D1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="513.00,431.25 737.00,431.25"/>
    </edge>
    <edge id="C2B2" from="C2" to="B2" priority="-1">
        <lane id="C2B2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="487.00,871.25 263.00,871.25"/>
        <lane id="C2B2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="487.00,867.75 263.00,867.75"/>
    </edge>
    <edge id="C2C1" from="C2" to="C1" priority="-1">
        <lane id="C2C1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="494.75,853.00 494.75,446.00"/>
        <lane id="C2C1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="498.25,853.00 498.25,446.00"/>
    </edge>
    <edge id="C2C3" from="C2" to="C3" priority="-1">
        <lane id="C2C3_0" index="0" speed="13.89" length="407.00" width="3.50" shape="505.25,879.00 505.25,1286.00"/>
        <lane id="C2C3_1" index="1" speed="13.89" length="407.00" width="3.50" shape="501.75,879.00 501.75,1286.00"/>
    </edge>
    <edge id="C2D2" from="C2" to="D2" priority="-1">
        <lane id="C2D2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="513.00,860.75 737.00,860.75"/>
        <lane id="C2D2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="513.00,864.25 737.00,864.25"/>
    </edge>
    <edge id="C3B3" from="C3" to="B3" priority="-1">
        <lane id="C3B3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="487.00,1304.25 263.00,1304.25"/>
        <lane id="C3B3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="487.00,1300.75 263.00,1300.75"/>
    </edge>
    <edge id="C3C2" from="C3" to="C2" priority="-1">
        <lane id="C3C2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="494.75,1286.00 494.75,879.00"/>
        <lane id="C3C2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="498.25,1286.00 498.25,879.00"/>
    </edge>
    <edge id="C3Cn" from="C3" to="Cn" priority="-1">
        <lane id="C3Cn_0" index="0" speed="13.89" length="87.00" width="3.50" shape="505.25,1312.00 505.25,1399.00"/>
        <lane id="C3Cn_1" index="1" speed="13.89" length="87.00" width="3.50" shape="501.75,1312.00 501.75,1399.00"/>
    </edge>
    <edge id="C3D3" from="C3" to="D3" priority="-1">
        <lane id="C3D3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="513.00,1293.75 737.00,1293.75"/>
        <lane id="C3D3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="513.00,1297.25 737.00,1297.25"/>
    </edge>
    <edge id="CnC3" from="Cn" to="C3" priority="-1">
        <lane id="CnC3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="494.75,1399.00 494.75,1312.00"/>
        <lane id="CnC3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="498.25,1399.00 498.25,1312.00"/>
    </edge>
    <edge id="CsC0" from="Cs" to="C0" priority="-1">
        <lane id="CsC0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="505.25,-100.00 505.25,-13.00"/>
        <lane id="CsC0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="501.75,-100.00 501.75,-13.00"/>
    </edge>
    <edge id="D0C0" from="D0" to="C0" priority="-1">
        <lane id="D0C0_0" index="0" speed="13.89" length="224.00" width="3.50" shape="737.00,5.25 513.00,5.25"/>
        <lane id="D0C0_1" index="1" speed="13.89" length="224.00" width="3.50" shape="737.00,1.75 513.00,1.75"/>
    </edge>
    <edge id="D0D1" from="D0" to="D1" priority="-1">
        <lane id="D0D1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="755.25,13.00 755.25,420.00"/>
        <lane id="D0D1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="751.75,13.00 751.75,420.00"/>
    </edge>
    <edge id="D0Ds" from="D0" to="Ds" priority="-1">
        <lane id="D0Ds_0" index="0" speed="13.89" length="87.00" width="3.50" shape="744.75,-13.00 744.75,-100.00"/>
        <lane id="D0Ds_1" index="1" speed="13.89" length="87.00" width="3.50" shape="748.25,-13.00 748.25,-100.00"/>
    </edge>
    <edge id="D0e0" from="D0" to="e0" priority="-1">
        <lane id="D0e0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="763.00,-5.25 850.00,-5.25"/>
        <lane id="D0e0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="763.00,-1.75 850.00,-1.75"/>
    </edge>
    <edge id="D1C1" from="D1" to="C1" priority="-1">
        <lane id="D1C1_0" index="0" speed="13.89" length="224.00" width="3.50" shape="737.00,438.25 513.00,438.25"/>
        <lane id="D1C1_1" index="1" speed="13.89" length="224.00" width="3.50" shape="737.00,434.75 513.00,434.75"/>
    </edge>
    <edge id="D1D0" from="D1" to="D0" priority="-1">
        <lane id="D1D0_0" index="0" speed="13.89" length="407.00" width="3.50" shape="744.75,420.00 744.75,13.00"/>
        <lane id="D1D0_1" index="1" speed="13.89" length="407.00" width="3.50" shape="748.25,420.00 748.25,13.00"/>
    </edge>
    <edge id="D1D2" from="D1" to="D2" priority="-1">
        <lane id="D1D2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="755.25,446.00 755.25,853.00"/>
        <lane id="D1D2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="751.75,446.00 751.75,853.00"/>
    </edge>
    <edge id="D1e1" from="D1" to="e1" priority="-1">
        <lane id="D1e1_0" index="0" speed="13.89" length="87.00" width="3.50" shape="763.00,427.75 850.00,427.75"/>
        <lane id="D1e1_1" index="1" speed="13.89" length="87.00" width="3.50" shape="763.00,431.25 850.00,431.25"/>
    </edge>
    <edge id="D2C2" from="D2" to="C2" priority="-1">
        <lane id="D2C2_0" index="0" speed="13.89" length="224.00" width="3.50" shape="737.00,871.25 513.00,871.25"/>
        <lane id="D2C2_1" index="1" speed="13.89" length="224.00" width="3.50" shape="737.00,867.75 513.00,867.75"/>
    </edge>
    <edge id="D2D1" from="D2" to="D1" priority="-1">
        <lane id="D2D1_0" index="0" speed="13.89" length="407.00" width="3.50" shape="744.75,853.00 744.75,446.00"/>
        <lane id="D2D1_1" index="1" speed="13.89" length="407.00" width="3.50" shape="748.25,853.00 748.25,446.00"/>
    </edge>
    <edge id="D2D3" from="D2" to="D3" priority="-1">
        <lane id="D2D3_0" index="0" speed="13.89" length="407.00" width="3.50" shape="755.25,879.00 755.25,1286.00"/>
        <lane id="D2D3_1" index="1" speed="13.89" length="407.00" width="3.50" shape="751.75,879.00 751.75,1286.00"/>
    </edge>
    <edge id="D2e2" from="D2" to="e2" priority="-1">
        <lane id="D2e2_0" index="0" speed="13.89" length="87.00" width="3.50" shape="763.00,860.75 850.00,860.75"/>
        <lane id="D2e2_1" index="1" speed="13.89" length="87.00" width="3.50" shape="763.00,864.25 850.00,864.25"/>
    </edge>
    <edge id="D3C3" from="D3" to="C3" priority="-1">
        <lane id="D3C3_0" index="0" speed="13.89" length="224.00" width="3.50" shape="737.00,1304.25 513.00,1304.25"/>
        <lane id="D3C3_1" index="1" speed="13.89" length="224.00" width="3.50" shape="737.00,1300.75 513.00,1300.75"/>
    </edge>
    <edge id="D3D2" from="D3" to="D2" priority="-1">
        <lane id="D3D2_0" index="0" speed="13.89" length="407.00" width="3.50" shape="744.75,1286.00 744.75,879.00"/>
        <lane id="D3D2_1" index="1" speed="13.89" length="407.00" width="3.50" shape="748.25,1286.00 748.25,879.00"/>
    </edge>
    <edge id="D3Dn" from="D3" to="Dn" priority="-1">
        <lane id="D3Dn_0" index="0" speed="13.89" length="87.00" width="3.50" shape="755.25,1312.00 755.25,1399.00"/>
        <lane id="D3Dn_1" index="1" speed="13.89" length="87.00" width="3.50" shape="751.75,1312.00 751.75,1399.00"/>
    </edge>
    <edge id="D3e3" from="D3" to="e3" priority="-1">
        <lane id="D3e3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="763.00,1293.75 850.00,1293.75"/>
        <lane id="D3e3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="763.00,1297.25 850.00,1297.25"/>
    </edge>
    <edge id="DnD3" from="Dn" to="D3" priority="-1">
        <lane id="DnD3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="744.75,1399.00 744.75,1312.00"/>
        <lane id="DnD3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="748.25,1399.00 748.25,1312.00"/>
    </edge>
    <edge id="DsD0" from="Ds" to="D0" priority="-1">
        <lane id="DsD0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="755.25,-100.00 755.25,-13.00"/>
        <lane id="DsD0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="751.75,-100.00 751.75,-13.00"/>
    </edge>
    <edge id="e0D0" from="e0" to="D0" priority="-1">
        <lane id="e0D0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="850.00,5.25 763.00,5.25"/>
        <lane id="e0D0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="850.00,1.75 763.00,1.75"/>
    </edge>
    <edge id="e1D1" from="e1" to="D1" priority="-1">
        <lane id="e1D1_0" index="0" speed="13.89" length="87.00" width="3.50" shape="850.00,438.25 763.00,438.25"/>
        <lane id="e1D1_1" index="1" speed="13.89" length="87.00" width="3.50" shape="850.00,434.75 763.00,434.75"/>
    </edge>
    <edge id="e2D2" from="e2" to="D2" priority="-1">
        <lane id="e2D2_0" index="0" speed="13.89" length="87.00" width="3.50" shape="850.00,871.25 763.00,871.25"/>
        <lane id="e2D2_1" index="1" speed="13.89" length="87.00" width="3.50" shape="850.00,867.75 763.00,867.75"/>
    </edge>
    <edge id="e3D3" from="e3" to="D3" priority="-1">
        <lane id="e3D3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="850.00,1304.25 763.00,1304.25"/>
        <lane id="e3D3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="850.00,1300.75 763.00,1300.75"/>
    </edge>
    <edge id="w0A0" from="w0" to="A0" priority="-1">
        <lane id="w0A0_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-100.00,-5.25 -13.00,-5.25"/>
        <lane id="w0A0_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-100.00,-1.75 -13.00,-1.75"/>
    </edge>
    <edge id="w1A1" from="w1" to="A1" priority="-1">
        <lane id="w1A1_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-100.00,427.75 -13.00,427.75"/>
        <lane id="w1A1_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-100.00,431.25 -13.00,431.25"/>
    </edge>
    <edge id="w2A2" from="w2" to="A2" priority="-1">
        <lane id="w2A2_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-100.00,860.75 -13.00,860.75"/>
        <lane id="w2A2_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-100.00,864.25 -13.00,864.25"/>
    </edge>
    <edge id="w3A3" from="w3" to="A3" priority="-1">
        <lane id="w3A3_0" index="0" speed="13.89" length="87.00" width="3.50" shape="-100.00,1293.75 -13.00,1293.75"/>
        <lane id="w3A3_1" index="1" speed="13.89" length="87.00" width="3.50" shape="-100.00,1297.25 -13.00,1297.25"/>
    </edge>

    <tlLogic id="A0" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="A1" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="A2" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="A3" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="B0" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="B1" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="B2" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="B3" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="C0" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="C1" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="C2" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="C3" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="D0" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="D1" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="D2" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>
    <tlLogic id="D3" type="static" programID="0" offset="0">
        <phase duration="11" state="GGGGrrrrrrrrrrrr"/>
        <phase duration="3"  state="yyyyrrrrrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrGGGGrrrrrrrr"/>
        <phase duration="3"  state="rrrryyyyrrrrrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrGGGGrrrr"/>
        <phase duration="3"  state="rrrrrrrryyyyrrrr"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
        <phase duration="11" state="rrrrrrrrrrrrGGGG"/>
        <phase duration="3"  state="rrrrrrrrrrrryyyy"/>
        <phase duration="1"  state="rrrrrrrrrrrrrrrr"/>
    </tlLogic>

    <junction id="A0" type="traffic_light" x="0.00" y="0.00" incLanes="A1A0_0 A1A0_1 B0A0_0 B0A0_1 AsA0_0 AsA0_1 w0A0_0 w0A0_1" intLanes=":A0_0_0 :A0_1_0 :A0_1_1 :A0_3_0 :A0_4_0 :A0_5_0 :A0_5_1 :A0_7_0 :A0_8_0 :A0_9_0 :A0_9_1 :A0_11_0 :A0_12_0 :A0_13_0 :A0_13_1 :A0_15_0" shape="-7.00,13.00 7.00,13.00 7.67,9.67 8.50,8.50 9.67,7.67 11.17,7.17 13.00,7.00 13.00,-7.00 9.67,-7.67 8.50,-8.50 7.67,-9.67 7.17,-11.17 7.00,-13.00 -7.00,-13.00 -7.67,-9.67 -8.50,-8.50 -9.67,-7.67 -11.17,-7.17 -13.00,-7.00 -13.00,7.00 -9.67,7.67 -8.50,8.50 -7.67,9.67 -7.17,11.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="A1" type="traffic_light" x="0.00" y="433.00" incLanes="A2A1_0 A2A1_1 B1A1_0 B1A1_1 A0A1_0 A0A1_1 w1A1_0 w1A1_1" intLanes=":A1_0_0 :A1_1_0 :A1_1_1 :A1_3_0 :A1_4_0 :A1_5_0 :A1_5_1 :A1_7_0 :A1_8_0 :A1_9_0 :A1_9_1 :A1_11_0 :A1_12_0 :A1_13_0 :A1_13_1 :A1_15_0" shape="-7.00,446.00 7.00,446.00 7.67,442.67 8.50,441.50 9.67,440.67 11.17,440.17 13.00,440.00 13.00,426.00 9.67,425.33 8.50,424.50 7.67,423.33 7.17,421.83 7.00,420.00 -7.00,420.00 -7.67,423.33 -8.50,424.50 -9.67,425.33 -11.17,425.83 -13.00,426.00 -13.00,440.00 -9.67,440.67 -8.50,441.50 -7.67,442.67 -7.17,444.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="A2" type="traffic_light" x="0.00" y="866.00" incLanes="A3A2_0 A3A2_1 B2A2_0 B2A2_1 A1A2_0 A1A2_1 w2A2_0 w2A2_1" intLanes=":A2_0_0 :A2_1_0 :A2_1_1 :A2_3_0 :A2_4_0 :A2_5_0 :A2_5_1 :A2_7_0 :A2_8_0 :A2_9_0 :A2_9_1 :A2_11_0 :A2_12_0 :A2_13_0 :A2_13_1 :A2_15_0" shape="-7.00,879.00 7.00,879.00 7.67,875.67 8.50,874.50 9.67,873.67 11.17,873.17 13.00,873.00 13.00,859.00 9.67,858.33 8.50,857.50 7.67,856.33 7.17,854.83 7.00,853.00 -7.00,853.00 -7.67,856.33 -8.50,857.50 -9.67,858.33 -11.17,858.83 -13.00,859.00 -13.00,873.00 -9.67,873.67 -8.50,874.50 -7.67,875.67 -7.17,877.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="A3" type="traffic_light" x="0.00" y="1299.00" incLanes="AnA3_0 AnA3_1 B3A3_0 B3A3_1 A2A3_0 A2A3_1 w3A3_0 w3A3_1" intLanes=":A3_0_0 :A3_1_0 :A3_1_1 :A3_3_0 :A3_4_0 :A3_5_0 :A3_5_1 :A3_7_0 :A3_8_0 :A3_9_0 :A3_9_1 :A3_11_0 :A3_12_0 :A3_13_0 :A3_13_1 :A3_15_0" shape="-7.00,1312.00 7.00,1312.00 7.67,1308.67 8.50,1307.50 9.67,1306.67 11.17,1306.17 13.00,1306.00 13.00,1292.00 9.67,1291.33 8.50,1290.50 7.67,1289.33 7.17,1287.83 7.00,1286.00 -7.00,1286.00 -7.67,1289.33 -8.50,1290.50 -9.67,1291.33 -11.17,1291.83 -13.00,1292.00 -13.00,1306.00 -9.67,1306.67 -8.50,1307.50 -7.67,1308.67 -7.17,1310.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="An" type="dead_end" x="0.00" y="1399.00" incLanes="A3An_0 A3An_1" intLanes="" shape="0.00,1399.00 7.00,1399.00 0.00,1399.00"/>
    <junction id="As" type="dead_end" x="0.00" y="-100.00" incLanes="A0As_0 A0As_1" intLanes="" shape="0.00,-100.00 -7.00,-100.00 0.00,-100.00"/>
    <junction id="B0" type="traffic_light" x="250.00" y="0.00" incLanes="B1B0_0 B1B0_1 C0B0_0 C0B0_1 BsB0_0 BsB0_1 A0B0_0 A0B0_1" intLanes=":B0_0_0 :B0_1_0 :B0_1_1 :B0_3_0 :B0_4_0 :B0_5_0 :B0_5_1 :B0_7_0 :B0_8_0 :B0_9_0 :B0_9_1 :B0_11_0 :B0_12_0 :B0_13_0 :B0_13_1 :B0_15_0" shape="243.00,13.00 257.00,13.00 257.67,9.67 258.50,8.50 259.67,7.67 261.17,7.17 263.00,7.00 263.00,-7.00 259.67,-7.67 258.50,-8.50 257.67,-9.67 257.17,-11.17 257.00,-13.00 243.00,-13.00 242.33,-9.67 241.50,-8.50 240.33,-7.67 238.83,-7.17 237.00,-7.00 237.00,7.00 240.33,7.67 241.50,8.50 242.33,9.67 242.83,11.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="B1" type="traffic_light" x="250.00" y="433.00" incLanes="B2B1_0 B2B1_1 C1B1_0 C1B1_1 B0B1_0 B0B1_1 A1B1_0 A1B1_1" intLanes=":B1_0_0 :B1_1_0 :B1_1_1 :B1_3_0 :B1_4_0 :B1_5_0 :B1_5_1 :B1_7_0 :B1_8_0 :B1_9_0 :B1_9_1 :B1_11_0 :B1_12_0 :B1_13_0 :B1_13_1 :B1_15_0" shape="243.00,446.00 257.00,446.00 257.67,442.67 258.50,441.50 259.67,440.67 261.17,440.17 263.00,440.00 263.00,426.00 259.67,425.33 258.50,424.50 257.67,423.33 257.17,421.83 257.00,420.00 243.00,420.00 242.33,423.33 241.50,424.50 240.33,425.33 238.83,425.83 237.00,426.00 237.00,440.00 240.33,440.67 241.50,441.50 242.33,442.67 242.83,444.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="B2" type="traffic_light" x="250.00" y="866.00" incLanes="B3B2_0 B3B2_1 C2B2_0 C2B2_1 B1B2_0 B1B2_1 A2B2_0 A2B2_1" intLanes=":B2_0_0 :B2_1_0 :B2_1_1 :B2_3_0 :B2_4_0 :B2_5_0 :B2_5_1 :B2_7_0 :B2_8_0 :B2_9_0 :B2_9_1 :B2_11_0 :B2_12_0 :B2_13_0 :B2_13_1 :B2_15_0" shape="243.00,879.00 257.00,879.00 257.67,875.67 258.50,874.50 259.67,873.67 261.17,873.17 263.00,873.00 263.00,859.00 259.67,858.33 258.50,857.50 257.67,856.33 257.17,854.83 257.00,853.00 243.00,853.00 242.33,856.33 241.50,857.50 240.33,858.33 238.83,858.83 237.00,859.00 237.00,873.00 240.33,873.67 241.50,874.50 242.33,875.67 242.83,877.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="B3" type="traffic_light" x="250.00" y="1299.00" incLanes="BnB3_0 BnB3_1 C3B3_0 C3B3_1 B2B3_0 B2B3_1 A3B3_0 A3B3_1" intLanes=":B3_0_0 :B3_1_0 :B3_1_1 :B3_3_0 :B3_4_0 :B3_5_0 :B3_5_1 :B3_7_0 :B3_8_0 :B3_9_0 :B3_9_1 :B3_11_0 :B3_12_0 :B3_13_0 :B3_13_1 :B3_15_0" shape="243.00,1312.00 257.00,1312.00 257.67,1308.67 258.50,1307.50 259.67,1306.67 261.17,1306.17 263.00,1306.00 263.00,1292.00 259.67,1291.33 258.50,1290.50 257.67,1289.33 257.17,1287.83 257.00,1286.00 243.00,1286.00 242.33,1289.33 241.50,1290.50 240.33,1291.33 238.83,1291.83 237.00,1292.00 237.00,1306.00 240.33,1306.67 241.50,1307.50 242.33,1308.67 242.83,1310.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="Bn" type="dead_end" x="250.00" y="1399.00" incLanes="B3Bn_0 B3Bn_1" intLanes="" shape="250.00,1399.00 257.00,1399.00 250.00,1399.00"/>
    <junction id="Bs" type="dead_end" x="250.00" y="-100.00" incLanes="B0Bs_0 B0Bs_1" intLanes="" shape="250.00,-100.00 243.00,-100.00 250.00,-100.00"/>
    <junction id="C0" type="traffic_light" x="500.00" y="0.00" incLanes="C1C0_0 C1C0_1 D0C0_0 D0C0_1 CsC0_0 CsC0_1 B0C0_0 B0C0_1" intLanes=":C0_0_0 :C0_1_0 :C0_1_1 :C0_3_0 :C0_4_0 :C0_5_0 :C0_5_1 :C0_7_0 :C0_8_0 :C0_9_0 :C0_9_1 :C0_11_0 :C0_12_0 :C0_13_0 :C0_13_1 :C0_15_0" shape="493.00,13.00 507.00,13.00 507.67,9.67 508.50,8.50 509.67,7.67 511.17,7.17 513.00,7.00 513.00,-7.00 509.67,-7.67 508.50,-8.50 507.67,-9.67 507.17,-11.17 507.00,-13.00 493.00,-13.00 492.33,-9.67 491.50,-8.50 490.33,-7.67 488.83,-7.17 487.00,-7.00 487.00,7.00 490.33,7.67 491.50,8.50 492.33,9.67 492.83,11.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="C1" type="traffic_light" x="500.00" y="433.00" incLanes="C2C1_0 C2C1_1 D1C1_0 D1C1_1 C0C1_0 C0C1_1 B1C1_0 B1C1_1" intLanes=":C1_0_0 :C1_1_0 :C1_1_1 :C1_3_0 :C1_4_0 :C1_5_0 :C1_5_1 :C1_7_0 :C1_8_0 :C1_9_0 :C1_9_1 :C1_11_0 :C1_12_0 :C1_13_0 :C1_13_1 :C1_15_0" shape="493.00,446.00 507.00,446.00 507.67,442.67 508.50,441.50 509.67,440.67 511.17,440.17 513.00,440.00 513.00,426.00 509.67,425.33 508.50,424.50 507.67,423.33 507.17,421.83 507.00,420.00 493.00,420.00 492.33,423.33 491.50,424.50 490.33,425.33 488.83,425.83 487.00,426.00 487.00,440.00 490.33,440.67 491.50,441.50 492.33,442.67 492.83,444.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="C2" type="traffic_light" x="500.00" y="866.00" incLanes="C3C2_0 C3C2_1 D2C2_0 D2C2_1 C1C2_0 C1C2_1 B2C2_0 B2C2_1" intLanes=":C2_0_0 :C2_1_0 :C2_1_1 :C2_3_0 :C2_4_0 :C2_5_0 :C2_5_1 :C2_7_0 :C2_8_0 :C2_9_0 :C2_9_1 :C2_11_0 :C2_12_0 :C2_13_0 :C2_13_1 :C2_15_0" shape="493.00,879.00 507.00,879.00 507.67,875.67 508.50,874.50 509.67,873.67 511.17,873.17 513.00,873.00 513.00,859.00 509.67,858.33 508.50,857.50 507.67,856.33 507.17,854.83 507.00,853.00 493.00,853.00 492.33,856.33 491.50,857.50 490.33,858.33 488.83,858.83 487.00,859.00 487.00,873.00 490.33,873.67 491.50,874.50 492.33,875.67 492.83,877.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="C3" type="traffic_light" x="500.00" y="1299.00" incLanes="CnC3_0 CnC3_1 D3C3_0 D3C3_1 C2C3_0 C2C3_1 B3C3_0 B3C3_1" intLanes=":C3_0_0 :C3_1_0 :C3_1_1 :C3_3_0 :C3_4_0 :C3_5_0 :C3_5_1 :C3_7_0 :C3_8_0 :C3_9_0 :C3_9_1 :C3_11_0 :C3_12_0 :C3_13_0 :C3_13_1 :C3_15_0" shape="493.00,1312.00 507.00,1312.00 507.67,1308.67 508.50,1307.50 509.67,1306.67 511.17,1306.17 513.00,1306.00 513.00,1292.00 509.67,1291.33 508.50,1290.50 507.67,1289.33 507.17,1287.83 507.00,1286.00 493.00,1286.00 492.33,1289.33 491.50,1290.50 490.33,1291.33 488.83,1291.83 487.00,1292.00 487.00,1306.00 490.33,1306.67 491.50,1307.50 492.33,1308.67 492.83,1310.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="Cn" type="dead_end" x="500.00" y="1399.00" incLanes="C3Cn_0 C3Cn_1" intLanes="" shape="500.00,1399.00 507.00,1399.00 500.00,1399.00"/>
    <junction id="Cs" type="dead_end" x="500.00" y="-100.00" incLanes="C0Cs_0 C0Cs_1" intLanes="" shape="500.00,-100.00 493.00,-100.00 500.00,-100.00"/>
    <junction id="D0" type="traffic_light" x="750.00" y="0.00" incLanes="D1D0_0 D1D0_1 e0D0_0 e0D0_1 DsD0_0 DsD0_1 C0D0_0 C0D0_1" intLanes=":D0_0_0 :D0_1_0 :D0_1_1 :D0_3_0 :D0_4_0 :D0_5_0 :D0_5_1 :D0_7_0 :D0_8_0 :D0_9_0 :D0_9_1 :D0_11_0 :D0_12_0 :D0_13_0 :D0_13_1 :D0_15_0" shape="743.00,13.00 757.00,13.00 757.67,9.67 758.50,8.50 759.67,7.67 761.17,7.17 763.00,7.00 763.00,-7.00 759.67,-7.67 758.50,-8.50 757.67,-9.67 757.17,-11.17 757.00,-13.00 743.00,-13.00 742.33,-9.67 741.50,-8.50 740.33,-7.67 738.83,-7.17 737.00,-7.00 737.00,7.00 740.33,7.67 741.50,8.50 742.33,9.67 742.83,11.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="D1" type="traffic_light" x="750.00" y="433.00" incLanes="D2D1_0 D2D1_1 e1D1_0 e1D1_1 D0D1_0 D0D1_1 C1D1_0 C1D1_1" intLanes=":D1_0_0 :D1_1_0 :D1_1_1 :D1_3_0 :D1_4_0 :D1_5_0 :D1_5_1 :D1_7_0 :D1_8_0 :D1_9_0 :D1_9_1 :D1_11_0 :D1_12_0 :D1_13_0 :D1_13_1 :D1_15_0" shape="743.00,446.00 757.00,446.00 757.67,442.67 758.50,441.50 759.67,440.67 761.17,440.17 763.00,440.00 763.00,426.00 759.67,425.33 758.50,424.50 757.67,423.33 757.17,421.83 757.00,420.00 743.00,420.00 742.33,423.33 741.50,424.50 740.33,425.33 738.83,425.83 737.00,426.00 737.00,440.00 740.33,440.67 741.50,441.50 742.33,442.67 742.83,444.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="D2" type="traffic_light" x="750.00" y="866.00" incLanes="D3D2_0 D3D2_1 e2D2_0 e2D2_1 D1D2_0 D1D2_1 C2D2_0 C2D2_1" intLanes=":D2_0_0 :D2_1_0 :D2_1_1 :D2_3_0 :D2_4_0 :D2_5_0 :D2_5_1 :D2_7_0 :D2_8_0 :D2_9_0 :D2_9_1 :D2_11_0 :D2_12_0 :D2_13_0 :D2_13_1 :D2_15_0" shape="743.00,879.00 757.00,879.00 757.67,875.67 758.50,874.50 759.67,873.67 761.17,873.17 763.00,873.00 763.00,859.00 759.67,858.33 758.50,857.50 757.67,856.33 757.17,854.83 757.00,853.00 743.00,853.00 742.33,856.33 741.50,857.50 740.33,858.33 738.83,858.83 737.00,859.00 737.00,873.00 740.33,873.67 741.50,874.50 742.33,875.67 742.83,877.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="D3" type="traffic_light" x="750.00" y="1299.00" incLanes="DnD3_0 DnD3_1 e3D3_0 e3D3_1 D2D3_0 D2D3_1 C3D3_0 C3D3_1" intLanes=":D3_0_0 :D3_1_0 :D3_1_1 :D3_3_0 :D3_4_0 :D3_5_0 :D3_5_1 :D3_7_0 :D3_8_0 :D3_9_0 :D3_9_1 :D3_11_0 :D3_12_0 :D3_13_0 :D3_13_1 :D3_15_0" shape="743.00,1312.00 757.00,1312.00 757.67,1308.67 758.50,1307.50 759.67,1306.67 761.17,1306.17 763.00,1306.00 763.00,1292.00 759.67,1291.33 758.50,1290.50 757.67,1289.33 757.17,1287.83 757.00,1286.00 743.00,1286.00 742.33,1289.33 741.50,1290.50 740.33,1291.33 738.83,1291.83 737.00,1292.00 737.00,1306.00 740.33,1306.67 741.50,1307.50 742.33,1308.67 742.83,1310.17" radius="6.00">
        <request index="0"  response="0000000000000000" foes="0000000001100000" cont="0"/>
        <request index="1"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="2"  response="0000000000000000" foes="1111100011100000" cont="0"/>
        <request index="3"  response="0000011000000000" foes="1110011011100000" cont="0"/>
        <request index="4"  response="0000011000000000" foes="0000011000000000" cont="0"/>
        <request index="5"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="6"  response="0000111000001111" foes="1000111000001111" cont="0"/>
        <request index="7"  response="0110111000001110" foes="0110111000001110" cont="0"/>
        <request index="8"  response="0000000000000000" foes="0110000000000000" cont="0"/>
        <request index="9"  response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="10" response="0000000000000000" foes="1110000011111000" cont="0"/>
        <request index="11" response="0000000000000110" foes="1110000011100110" cont="0"/>
        <request index="12" response="0000000000000110" foes="0000000000000110" cont="0"/>
        <request index="13" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="14" response="0000111100001110" foes="0000111110001110" cont="0"/>
        <request index="15" response="0000111001101110" foes="0000111001101110" cont="0"/>
    </junction>
    <junction id="Dn" type="dead_end" x="750.00" y="1399.00" incLanes="D3Dn_0 D3Dn_1" intLanes="" shape="750.00,1399.00 757.00,1399.00 750.00,1399.00"/>
    <junction id="Ds" type="dead_end" x="750.00" y="-100.00" incLanes="D0Ds_0 D0Ds_1" intLanes="" shape="750.00,-100.00 743.00,-100.00 750.00,-100.00"/>
    <junction id="e0" type="dead_end" x="850.00" y="0.00" incLanes="D0e0_0 D0e0_1" intLanes="" shape="850.00,0.00 850.00,-7.00 850.00,0.00"/>
    <junction id="e1" type="dead_end" x="850.00" y="433.00" incLanes="D1e1_0 D1e1_1" intLanes="" shape="850.00,433.00 850.00,426.00 850.00,433.00"/>
    <junction id="e2" type="dead_end" x="850.00" y="866.00" incLanes="D2e2_0 D2e2_1" intLanes="" shape="850.00,866.00 850.00,859.00 850.00,866.00"/>
    <junction id="e3" type="dead_end" x="850.00" y="1299.00" incLanes="D3e3_0 D3e3_1" intLanes="" shape="850.00,1299.00 850.00,1292.00 850.00,1299.00"/>
    <junction id="w0" type="dead_end" x="-100.00" y="0.00" incLanes="A0w0_0 A0w0_1" intLanes="" shape="-100.00,0.00 -100.00,7.00 -100.00,0.00"/>
    <junction id="w1" type="dead_end" x="-100.00" y="433.00" incLanes="A1w1_0 A1w1_1" intLanes="" shape="-100.00,433.00 -100.00,440.00 -100.00,433.00"/>
    <junction id="w2" type="dead_end" x="-100.00" y="866.00" incLanes="A2w2_0 A2w2_1" intLanes="" shape="-100.00,866.00 -100.00,873.00 -100.00,866.00"/>
    <junction id="w3" type="dead_end" x="-100.00" y="1299.00" incLanes="A3w3_0 A3w3_1" intLanes="" shape="-100.00,1299.00 -100.00,1306.00 -100.00,1299.00"/>

    <connection from="A0A1" to="A1B1" fromLane="0" toLane="0" via=":A1_8_0" tl="A1" linkIndex="8" dir="r" state="O"/>
    <connection from="A0A1" to="A1A2" fromLane="0" toLane="0" via=":A1_9_0" tl="A1" linkIndex="9" dir="s" state="O"/>
    <connection from="A0A1" to="A1A2" fromLane="1" toLane="1" via=":A1_9_1" tl="A1" linkIndex="10" dir="s" state="O"/>
    <connection from="A0A1" to="A1w1" fromLane="1" toLane="1" via=":A1_11_0" tl="A1" linkIndex="11" dir="l" state="o"/>
    <connection from="A0B0" to="B0Bs" fromLane="0" toLane="0" via=":B0_12_0" tl="B0" linkIndex="12" dir="r" state="o"/>
    <connection from="A0B0" to="B0C0" fromLane="0" toLane="0" via=":B0_13_0" tl="B0" linkIndex="13" dir="s" state="o"/>
    <connection from="A0B0" to="B0C0" fromLane="1" toLane="1" via=":B0_13_1" tl="B0" linkIndex="14" dir="s" state="o"/>
    <connection from="A0B0" to="B0B1" fromLane="1" toLane="1" via=":B0_15_0" tl="B0" linkIndex="15" dir="l" state="o"/>
    <connection from="A1A0" to="A0w0" fromLane="0" toLane="0" via=":A0_0_0" tl="A0" linkIndex="0" dir="r" state="O"/>
    <connection from="A1A0" to="A0As" fromLane="0" toLane="0" via=":A0_1_0" tl="A0" linkIndex="1" dir="s" state="O"/>
    <connection from="A1A0" to="A0As" fromLane="1" toLane="1" via=":A0_1_1" tl="A0" linkIndex="2" dir="s" state="O"/>
    <connection from="A1A0" to="A0B0" fromLane="1" toLane="1" via=":A0_3_0" tl="A0" linkIndex="3" dir="l" state="o"/>
    <connection from="A1A2" to="A2B2" fromLane="0" toLane="0" via=":A2_8_0" tl="A2" linkIndex="8" dir="r" state="O"/>
    <connection from="A1A2" to="A2A3" fromLane="0" toLane="0" via=":A2_9_0" tl="A2" linkIndex="9" dir="s" state="O"/>
    <connection from="A1A2" to="A2A3" fromLane="1" toLane="1" via=":A2_9_1" tl="A2" linkIndex="10" dir="s" state="O"/>
    <connection from="A1A2" to="A2w2" fromLane="1" toLane="1" via=":A2_11_0" tl="A2" linkIndex="11" dir="l" state="o"/>
    <connection from="A1B1" to="B1B0" fromLane="0" toLane="0" via=":B1_12_0" tl="B1" linkIndex="12" dir="r" state="o"/>
    <connection from="A1B1" to="B1C1" fromLane="0" toLane="0" via=":B1_13_0" tl="B1" linkIndex="13" dir="s" state="o"/>
    <connection from="A1B1" to="B1C1" fromLane="1" toLane="1" via=":B1_13_1" tl="B1" linkIndex="14" dir="s" state="o"/>
    <connection from="A1B1" to="B1B2" fromLane="1" toLane="1" via=":B1_15_0" tl="B1" linkIndex="15" dir="l" state="o"/>
    <connection from="A2A1" to="A1w1" fromLane="0" toLane="0" via=":A1_0_0" tl="A1" linkIndex="0" dir="r" state="O"/>
    <connection from="A2A1" to="A1A0" fromLane="0" toLane="0" via=":A1_1_0" tl="A1" linkIndex="1" dir="s" state="O"/>
    <connection from="A2A1" to="A1A0" fromLane="1" toLane="1" via=":A1_1_1" tl="A1" linkIndex="2" dir="s" state="O"/>
    <connection from="A2A1" to="A1B1" fromLane="1" toLane="1" via=":A1_3_0" tl="A1" linkIndex="3" dir="l" state="o"/>
    <connection from="A2A3" to="A3B3" fromLane="0" toLane="0" via=":A3_8_0" tl="A3" linkIndex="8" dir="r" state="O"/>
    <connection from="A2A3" to="A3An" fromLane="0" toLane="0" via=":A3_9_0" tl="A3" linkIndex="9" dir="s" state="O"/>
    <connection from="A2A3" to="A3An" fromLane="1" toLane="1" via=":A3_9_1" tl="A3" linkIndex="10" dir="s" state="O"/>
    <connection from="A2A3" to="A3w3" fromLane="1" toLane="1" via=":A3_11_0" tl="A3" linkIndex="11" dir="l" state="o"/>
    <connection from="A2B2" to="B2B1" fromLane="0" toLane="0" via=":B2_12_0" tl="B2" linkIndex="12" dir="r" state="o"/>
    <connection from="A2B2" to="B2C2" fromLane="0" toLane="0" via=":B2_13_0" tl="B2" linkIndex="13" dir="s" state="o"/>
    <connection from="A2B2" to="B2C2" fromLane="1" toLane="1" via=":B2_13_1" tl="B2" linkIndex="14" dir="s" state="o"/>
    <connection from="A2B2" to="B2B3" fromLane="1" toLane="1" via=":B2_15_0" tl="B2" linkIndex="15" dir="l" state="o"/>
    <connection from="A3A2" to="A2w2" fromLane="0" toLane="0" via=":A2_0_0" tl="A2" linkIndex="0" dir="r" state="O"/>
    <connection from="A3A2" to="A2A1" fromLane="0" toLane="0" via=":A2_1_0" tl="A2" linkIndex="1" dir="s" state="O"/>
    <connection from="A3A2" to="A2A1" fromLane="1" toLane="1" via=":A2_1_1" tl="A2" linkIndex="2" dir="s" state="O"/>
    <connection from="A3A2" to="A2B2" fromLane="1" toLane="1" via=":A2_3_0" tl="A2" linkIndex="3" dir="l" state="o"/>
    <connection from="A3B3" to="B3B2" fromLane="0" toLane="0" via=":B3_12_0" tl="B3" linkIndex="12" dir="r" state="o"/>
    <connection from="A3B3" to="B3C3" fromLane="0" toLane="0" via=":B3_13_0" tl="B3" linkIndex="13" dir="s" state="o"/>
    <connection from="A3B3" to="B3C3" fromLane="1" toLane="1" via=":B3_13_1" tl="B3" linkIndex="14" dir="s" state="o"/>
    <connection from="A3B3" to="B3Bn" fromLane="1" toLane="1" via=":B3_15_0" tl="B3" linkIndex="15" dir="l" state="o"/>
    <connection from="AnA3" to="A3w3" fromLane="0" toLane="0" via=":A3_0_0" tl="A3" linkIndex="0" dir="r" state="O"/>
    <connection from="AnA3" to="A3A2" fromLane="0" toLane="0" via=":A3_1_0" tl="A3" linkIndex="1" dir="s" state="O"/>
    <connection from="AnA3" to="A3A2" fromLane="1" toLane="1" via=":A3_1_1" tl="A3" linkIndex="2" dir="s" state="O"/>
    <connection from="AnA3" to="A3B3" fromLane="1" toLane="1" via=":A3_3_0" tl="A3" linkIndex="3" dir="l" state="o"/>
    <connection from="AsA0" to="A0B0" fromLane="0" toLane="0" via=":A0_8_0" tl="A0" linkIndex="8" dir="r" state="O"/>
    <connection from="AsA0" to="A0A1" fromLane="0" toLane="0" via=":A0_9_0" tl="A0" linkIndex="9" dir="s" state="O"/>
    <connection from="AsA0" to="A0A1" fromLane="1" toLane="1" via=":A0_9_1" tl="A0" linkIndex="10" dir="s" state="O"/>
    <connection from="AsA0" to="A0w0" fromLane="1" toLane="1" via=":A0_11_0" tl="A0" linkIndex="11" dir="l" state="o"/>
    <connection from="B0A0" to="A0A1" fromLane="0" toLane="0" via=":A0_4_0" tl="A0" linkIndex="4" dir="r" state="o"/>
    <connection from="B0A0" to="A0w0" fromLane="0" toLane="0" via=":A0_5_0" tl="A0" linkIndex="5" dir="s" state="o"/>
    <connection from="B0A0" to="A0w0" fromLane="1" toLane="1" via=":A0_5_1" tl="A0" linkIndex="6" dir="s" state="o"/>
    <connection from="B0A0" to="A0As" fromLane="1" toLane="1" via=":A0_7_0" tl="A0" linkIndex="7" dir="l" state="o"/>
    <connection from="B0B1" to="B1C1" fromLane="0" toLane="0" via=":B1_8_0" tl="B1" linkIndex="8" dir="r" state="O"/>
    <connection from="B0B1" to="B1B2" fromLane="0" toLane="0" via=":B1_9_0" tl="B1" linkIndex="9" dir="s" state="O"/>
    <connection from="B0B1" to="B1B2" fromLane="1" toLane="1" via=":B1_9_1" tl="B1" linkIndex="10" dir="s" state="O"/>
    <connection from="B0B1" to="B1A1" fromLane="1" toLane="1" via=":B1_11_0" tl="B1" linkIndex="11" dir="l" state="o"/>
    <connection from="B0C0" to="C0Cs" fromLane="0" toLane="0" via=":C0_12_0" tl="C0" linkIndex="12" dir="r" state="o"/>
    <connection from="B0C0" to="C0D0" fromLane="0" toLane="0" via=":C0_13_0" tl="C0" linkIndex="13" dir="s" state="o"/>
    <connection from="B0C0" to="C0D0" fromLane="1" toLane="1" via=":C0_13_1" tl="C0" linkIndex="14" dir="s" state="o"/>
    <connection from="B0C0" to="C0C1" fromLane="1" toLane="1" via=":C0_15_0" tl="C0" linkIndex="15" dir="l" state="o"/>
    <connection from="B1A1" to="A1A2" fromLane="0" toLane="0" via=":A1_4_0" tl="A1" linkIndex="4" dir="r" state="o"/>
    <connection from="B1A1" to="A1w1" fromLane="0" toLane="0" via=":A1_5_0" tl="A1" linkIndex="5" dir="s" state="o"/>
    <connection from="B1A1" to="A1w1" fromLane="1" toLane="1" via=":A1_5_1" tl="A1" linkIndex="6" dir="s" state="o"/>
    <connection from="B1A1" to="A1A0" fromLane="1" toLane="1" via=":A1_7_0" tl="A1" linkIndex="7" dir="l" state="o"/>
    <connection from="B1B0" to="B0A0" fromLane="0" toLane="0" via=":B0_0_0" tl="B0" linkIndex="0" dir="r" state="O"/>
    <connection from="B1B0" to="B0Bs" fromLane="0" toLane="0" via=":B0_1_0" tl="B0" linkIndex="1" dir="s" state="O"/>
    <connection from="B1B0" to="B0Bs" fromLane="1" toLane="1" via=":B0_1_1" tl="B0" linkIndex="2" dir="s" state="O"/>
    <connection from="B1B0" to="B0C0" fromLane="1" toLane="1" via=":B0_3_0" tl="B0" linkIndex="3" dir="l" state="o"/>
    <connection from="B1B2" to="B2C2" fromLane="0" toLane="0" via=":B2_8_0" tl="B2" linkIndex="8" dir="r" state="O"/>
    <connection from="B1B2" to="B2B3" fromLane="0" toLane="0" via=":B2_9_0" tl="B2" linkIndex="9" dir="s" state="O"/>
    <connection from="B1B2" to="B2B3" fromLane="1" toLane="1" via=":B2_9_1" tl="B2" linkIndex="10" dir="s" state="O"/>
    <connection from="B1B2" to="B2A2" fromLane="1" toLane="1" via=":B2_11_0" tl="B2" linkIndex="11" dir="l" state="o"/>
    <connection from="B1C1" to="C1C0" fromLane="0" toLane="0" via=":C1_12_0" tl="C1" linkIndex="12" dir="r" state="o"/>
    <connection from="B1C1" to="C1D1" fromLane="0" toLane="0" via=":C1_13_0" tl="C1" linkIndex="13" dir="s" state="o"/>
    <connection from="B1C1" to="C1D1" fromLane="1" toLane="1" via=":C1_13_1" tl="C1" linkIndex="14" dir="s" state="o"/>
    <connection from="B1C1" to="C1C2" fromLane="1" toLane="1" via=":C1_15_0" tl="C1" linkIndex="15" dir="l" state="o"/>
    <connection from="B2A2" to="A2A3" fromLane="0" toLane="0" via=":A2_4_0" tl="A2" linkIndex="4" dir="r" state="o"/>
    <connection from="B2A2" to="A2w2" fromLane="0" toLane="0" via=":A2_5_0" tl="A2" linkIndex="5" dir="s" state="o"/>
    <connection from="B2A2" to="A2w2" fromLane="1" toLane="1" via=":A2_5_1" tl="A2" linkIndex="6" dir="s" state="o"/>
    <connection from="B2A2" to="A2A1" fromLane="1" toLane="1" via=":A2_7_0" tl="A2" linkIndex="7" dir="l" state="o"/>
    <connection from="B2B1" to="B1A1" fromLane="0" toLane="0" via=":B1_0_0" tl="B1" linkIndex="0" dir="r" state="O"/>
    <connection from="B2B1" to="B1B0" fromLane="0" toLane="0" via=":B1_1_0" tl="B1" linkIndex="1" dir="s" state="O"/>
    <connection from="B2B1" to="B1B0" fromLane="1" toLane="1" via=":B1_1_1" tl="B1" linkIndex="2" dir="s" state="O"/>
    <connection from="B2B1" to="B1C1" fromLane="1" toLane="1" via=":B1_3_0" tl="B1" linkIndex="3" dir="l" state="o"/>
    <connection from="B2B3" to="B3C3" fromLane="0" toLane="0" via=":B3_8_0" tl="B3" linkIndex="8" dir="r" state="O"/>
    <connection from="B2B3" to="B3Bn" fromLane="0" toLane="0" via=":B3_9_0" tl="B3" linkIndex="9" dir="s" state="O"/>
    <connection from="B2B3" to="B3Bn" fromLane="1" toLane="1" via=":B3_9_1" tl="B3" linkIndex="10" dir="s" state="O"/>
    <connection from="B2B3" to="B3A3" fromLane="1" toLane="1" via=":B3_11_0" tl="B3" linkIndex="11" dir="l" state="o"/>
    <connection from="B2C2" to="C2C1" fromLane="0" toLane="0" via=":C2_12_0" tl="C2" linkIndex="12" dir="r" state="o"/>
    <connection from="B2C2" to="C2D2" fromLane="0" toLane="0" via=":C2_13_0" tl="C2" linkIndex="13" dir="s" state="o"/>
    <connection from="B2C2" to="C2D2" fromLane="1" toLane="1" via=":C2_13_1" tl="C2" linkIndex="14" dir="s" state="o"/>
    <connection from="B2C2" to="C2C3" fromLane="1" toLane="1" via=":C2_15_0" tl="C2" linkIndex="15" dir="l" state="o"/>
    <connection from="B3A3" to="A3An" fromLane="0" toLane="0" via=":A3_4_0" tl="A3" linkIndex="4" dir="r" state="o"/>
    <connection from="B3A3" to="A3w3" fromLane="0" toLane="0" via=":A3_5_0" tl="A3" linkIndex="5" dir="s" state="o"/>
    <connection from="B3A3" to="A3w3" fromLane="1" toLane="1" via=":A3_5_1" tl="A3" linkIndex="6" dir="s" state="o"/>
    <connection from="B3A3" to="A3A2" fromLane="1" toLane="1" via=":A3_7_0" tl="A3" linkIndex="7" dir="l" state="o"/>
    <connection from="B3B2" to="B2A2" fromLane="0" toLane="0" via=":B2_0_0" tl="B2" linkIndex="0" dir="r" state="O"/>
    <connection from="B3B2" to="B2B1" fromLane="0" toLane="0" via=":B2_1_0" tl="B2" linkIndex="1" dir="s" state="O"/>
    <connection from="B3B2" to="B2B1" fromLane="1" toLane="1" via=":B2_1_1" tl="B2" linkIndex="2" dir="s" state="O"/>
    <connection from="B3B2" to="B2C2" fromLane="1" toLane="1" via=":B2_3_0" tl="B2" linkIndex="3" dir="l" state="o"/>
    <connection from="B3C3" to="C3C2" fromLane="0" toLane="0" via=":C3_12_0" tl="C3" linkIndex="12" dir="r" state="o"/>
    <connection from="B3C3" to="C3D3" fromLane="0" toLane="0" via=":C3_13_0" tl="C3" linkIndex="13" dir="s" state="o"/>
    <connection from="B3C3" to="C3D3" fromLane="1" toLane="1" via=":C3_13_1" tl="C3" linkIndex="14" dir="s" state="o"/>
    <connection from="B3C3" to="C3Cn" fromLane="1" toLane="1" via=":C3_15_0" tl="C3" linkIndex="15" dir="l" state="o"/>
    <connection from="BnB3" to="B3A3" fromLane="0" toLane="0" via=":B3_0_0" tl="B3" linkIndex="0" dir="r" state="O"/>
    <connection from="BnB3" to="B3B2" fromLane="0" toLane="0" via=":B3_1_0" tl="B3" linkIndex="1" dir="s" state="O"/>
    <connection from="BnB3" to="B3B2" fromLane="1" toLane="1" via=":B3_1_1" tl="B3" linkIndex="2" dir="s" state="O"/>
    <connection from="BnB3" to="B3C3" fromLane="1" toLane="1" via=":B3_3_0" tl="B3" linkIndex="3" dir="l" state="o"/>
    <connection from="BsB0" to="B0C0" fromLane="0" toLane="0" via=":B0_8_0" tl="B0" linkIndex="8" dir="r" state="O"/>
    <connection from="BsB0" to="B0B1" fromLane="0" toLane="0" via=":B0_9_0" tl="B0" linkIndex="9" dir="s" state="O"/>
    <connection from="BsB0" to="B0B1" fromLane="1" toLane="1" via=":B0_9_1" tl="B0" linkIndex="10" dir="s" state="O"/>
    <connection from="BsB0" to="B0A0" fromLane="1" toLane="1" via=":B0_11_0" tl="B0" linkIndex="11" dir="l" state="o"/>
    <connection from="C0B0" to="B0B1" fromLane="0" toLane="0" via=":B0_4_0" tl="B0" linkIndex="4" dir="r" state="o"/>
    <connection from="C0B0" to="B0A0" fromLane="0" toLane="0" via=":B0_5_0" tl="B0" linkIndex="5" dir="s" state="o"/>
    <connection from="C0B0" to="B0A0" fromLane="1" toLane="1" via=":B0_5_1" tl="B0" linkIndex="6" dir="s" state="o"/>
    <connection from="C0B0" to="B0Bs" fromLane="1" toLane="1" via=":B0_7_0" tl="B0" linkIndex="7" dir="l" state="o"/>
    <connection from="C0C1" to="C1D1" fromLane="0" toLane="0" via=":C1_8_0" tl="C1" linkIndex="8" dir="r" state="O"/>
    <connection from="C0C1" to="C1C2" fromLane="0" toLane="0" via=":C1_9_0" tl="C1" linkIndex="9" dir="s" state="O"/>
    <connection from="C0C1" to="C1C2" fromLane="1" toLane="1" via=":C1_9_1" tl="C1" linkIndex="10" dir="s" state="O"/>
    <connection from="C0C1" to="C1B1" fromLane="1" toLane="1" via=":C1_11_0" tl="C1" linkIndex="11" dir="l" state="o"/>
    <connection from="C0D0" to="D0Ds" fromLane="0" toLane="0" via=":D0_12_0" tl="D0" linkIndex="12" dir="r" state="o"/>
    <connection from="C0D0" to="D0e0" fromLane="0" toLane="0" via=":D0_13_0" tl="D0" linkIndex="13" dir="s" state="o"/>
    <connection from="C0D0" to="D0e0" fromLane="1" toLane="1" via=":D0_13_1" tl="D0" linkIndex="14" dir="s" state="o"/>
    <connection from="C0D0" to="D0D1" fromLane="1" toLane="1" via=":D0_15_0" tl="D0" linkIndex="15" dir="l" state="o"/>
    <connection from="C1B1" to="B1B2" fromLane="0" toLane="0" via=":B1_4_0" tl="B1" linkIndex="4" dir="r" state="o"/>
    <connection from="C1B1" to="B1A1" fromLane="0" toLane="0" via=":B1_5_0" tl="B1" linkIndex="5" dir="s" state="o"/>
    <connection from="C1B1" to="B1A1" fromLane="1" toLane="1" via=":B1_5_1" tl="B1" linkIndex="6" dir="s" state="o"/>
    <connection from="C1B1" to="B1B0" fromLane="1" toLane="1" via=":B1_7_0" tl="B1" linkIndex="7" dir="l" state="o"/>
    <connection from="C1C0" to="C0B0" fromLane="0" toLane="0" via=":C0_0_0" tl="C0" linkIndex="0" dir="r" state="O"/>
    <connection from="C1C0" to="C0Cs" fromLane="0" toLane="0" via=":C0_1_0" tl="C0" linkIndex="1" dir="s" state="O"/>
    <connection from="C1C0" to="C0Cs" fromLane="1" toLane="1" via=":C0_1_1" tl="C0" linkIndex="2" dir="s" state="O"/>
    <connection from="C1C0" to="C0D0" fromLane="1" toLane="1" via=":C0_3_0" tl="C0" linkIndex="3" dir="l" state="o"/>
    <connection from="C1C2" to="C2D2" fromLane="0" toLane="0" via=":C2_8_0" tl="C2" linkIndex="8" dir="r" state="O"/>
    <connection from="C1C2" to="C2C3" fromLane="0" toLane="0" via=":C2_9_0" tl="C2" linkIndex="9" dir="s" state="O"/>
    <connection from="C1C2" to="C2C3" fromLane="1" toLane="1" via=":C2_9_1" tl="C2" linkIndex="10" dir="s" state="O"/>
    <connection from="C1C2" to="C2B2" fromLane="1" toLane="1" via=":C2_11_0" tl="C2" linkIndex="11" dir="l" state="o"/>
    <connection from="C1D1" to="D1D0" fromLane="0" toLane="0" via=":D1_12_0" tl="D1" linkIndex="12" dir="r" state="o"/>
    <connection from="C1D1" to="D1e1" fromLane="0" toLane="0" via=":D1_13_0" tl="D1" linkIndex="13" dir="s" state="o"/>
    <connection from="C1D1" to="D1e1" fromLane="1" toLane="1" via=":D1_13_1" tl="D1" linkIndex="14" dir="s" state="o"/>
    <connection from="C1D1" to="D1D2" fromLane="1" toLane="1" via=":D1_15_0" tl="D1" linkIndex="15" dir="l" state="o"/>
    <connection from="C2B2" to="B2B3" fromLane="0" toLane="0" via=":B2_4_0" tl="B2" linkIndex="4" dir="r" state="o"/>
    <connection from="C2B2" to="B2A2" fromLane="0" toLane="0" via=":B2_5_0" tl="B2" linkIndex="5" dir="s" state="o"/>
    <connection from="C2B2" to="B2A2" fromLane="1" toLane="1" via=":B2_5_1" tl="B2" linkIndex="6" dir="s" state="o"/>
    <connection from="C2B2" to="B2B1" fromLane="1" toLane="1" via=":B2_7_0" tl="B2" linkIndex="7" dir="l" state="o"/>
    <connection from="C2C1" to="C1B1" fromLane="0" toLane="0" via=":C1_0_0" tl="C1" linkIndex="0" dir="r" state="O"/>
    <connection from="C2C1" to="C1C0" fromLane="0" toLane="0" via=":C1_1_0" tl="C1" linkIndex="1" dir="s" state="O"/>
    <connection from="C2C1" to="C1C0" fromLane="1" toLane="1" via=":C1_1_1" tl="C1" linkIndex="2" dir="s" state="O"/>
    <connection from="C2C1" to="C1D1" fromLane="1" toLane="1" via=":C1_3_0" tl="C1" linkIndex="3" dir="l" state="o"/>
    <connection from="C2C3" to="C3D3" fromLane="0" toLane="0" via=":C3_8_0" tl="C3" linkIndex="8" dir="r" state="O"/>
    <connection from="C2C3" to="C3Cn" fromLane="0" toLane="0" via=":C3_9_0" tl="C3" linkIndex="9" dir="s" state="O"/>
    <connection from="C2C3" to="C3Cn" fromLane="1" toLane="1" via=":C3_9_1" tl="C3" linkIndex="10" dir="s" state="O"/>
    <connection from="C2C3" to="C3B3" fromLane="1" toLane="1" via=":C3_11_0" tl="C3" linkIndex="11" dir="l" state="o"/>
    <connection from="C2D2" to="D2D1" fromLane="0" toLane="0" via=":D2_12_0" tl="D2" linkIndex="12" dir="r" state="o"/>
    <connection from="C2D2" to="D2e2" fromLane="0" toLane="0" via=":D2_13_0" tl="D2" linkIndex="13" dir="s" state="o"/>
    <connection from="C2D2" to="D2e2" fromLane="1" toLane="1" via=":D2_13_1" tl="D2" linkIndex="14" dir="s" state="o"/>
    <connection from="C2D2" to="D2D3" fromLane="1" toLane="1" via=":D2_15_0" tl="D2" linkIndex="15" dir="l" state="o"/>
    <connection from="C3B3" to="B3Bn" fromLane="0" toLane="0" via=":B3_4_0" tl="B3" linkIndex="4" dir="r" state="o"/>
    <connection from="C3B3" to="B3A3" fromLane="0" toLane="0" via=":B3_5_0" tl="B3" linkIndex="5" dir="s" state="o"/>
    <connection from="C3B3" to="B3A3" fromLane="1" toLane="1" via=":B3_5_1" tl="B3" linkIndex="6" dir="s" state="o"/>
    <connection from="C3B3" to="B3B2" fromLane="1" toLane="1" via=":B3_7_0" tl="B3" linkIndex="7" dir="l" state="o"/>
    <connection from="C3C2" to="C2B2" fromLane="0" toLane="0" via=":C2_0_0" tl="C2" linkIndex="0" dir="r" state="O"/>
    <connection from="C3C2" to="C2C1" fromLane="0" toLane="0" via=":C2_1_0" tl="C2" linkIndex="1" dir="s" state="O"/>
    <connection from="C3C2" to="C2C1" fromLane="1" toLane="1" via=":C2_1_1" tl="C2" linkIndex="2" dir="s" state="O"/>
    <connection from="C3C2" to="C2D2" fromLane="1" toLane="1" via=":C2_3_0" tl="C2" linkIndex="3" dir="l" state="o"/>
    <connection from="C3D3" to="D3D2" fromLane="0" toLane="0" via=":D3_12_0" tl="D3" linkIndex="12" dir="r" state="o"/>
    <connection from="C3D3" to="D3e3" fromLane="0" toLane="0" via=":D3_13_0" tl="D3" linkIndex="13" dir="s" state="o"/>
    <connection from="C3D3" to="D3e3" fromLane="1" toLane="1" via=":D3_13_1" tl="D3" linkIndex="14" dir="s" state="o"/>
    <connection from="C3D3" to="D3Dn" fromLane="1" toLane="1" via=":D3_15_0" tl="D3" linkIndex="15" dir="l" state="o"/>
    <connection from="CnC3" to="C3B3" fromLane="0" toLane="0" via=":C3_0_0" tl="C3" linkIndex="0" dir="r" state="O"/>
    <connection from="CnC3" to="C3C2" fromLane="0" toLane="0" via=":C3_1_0" tl="C3" linkIndex="1" dir="s" state="O"/>
    <connection from="CnC3" to="C3C2" fromLane="1" toLane="1" via=":C3_1_1" tl="C3" linkIndex="2" dir="s" state="O"/>
    <connection from="CnC3" to="C3D3" fromLane="1" toLane="1" via=":C3_3_0" tl="C3" linkIndex="3" dir="l" state="o"/>
    <connection from="CsC0" to="C0D0" fromLane="0" toLane="0" via=":C0_8_0" tl="C0" linkIndex="8" dir="r" state="O"/>
    <connection from="CsC0" to="C0C1" fromLane="0" toLane="0" via=":C0_9_0" tl="C0" linkIndex="9" dir="s" state="O"/>
    <connection from="CsC0" to="C0C1" fromLane="1" toLane="1" via=":C0_9_1" tl="C0" linkIndex="10" dir="s" state="O"/>
    <connection from="CsC0" to="C0B0" fromLane="1" toLane="1" via=":C0_11_0" tl="C0" linkIndex="11" dir="l" state="o"/>
    <connection from="D0C0" to="C0C1" fromLane="0" toLane="0" via=":C0_4_0" tl="C0" linkIndex="4" dir="r" state="o"/>
    <connection from="D0C0" to="C0B0" fromLane="0" toLane="0" via=":C0_5_0" tl="C0" linkIndex="5" dir="s" state="o"/>
    <connection from="D0C0" to="C0B0" fromLane="1" toLane="1" via=":C0_5_1" tl="C0" linkIndex="6" dir="s" state="o"/>
    <connection from="D0C0" to="C0Cs" fromLane="1" toLane="1" via=":C0_7_0" tl="C0" linkIndex="7" dir="l" state="o"/>
    <connection from="D0D1" to="D1e1" fromLane="0" toLane="0" via=":D1_8_0" tl="D1" linkIndex="8" dir="r" state="O"/>
    <connection from="D0D1" to="D1D2" fromLane="0" toLane="0" via=":D1_9_0" tl="D1" linkIndex="9" dir="s" state="O"/>
    <connection from="D0D1" to="D1D2" fromLane="1" toLane="1" via=":D1_9_1" tl="D1" linkIndex="10" dir="s" state="O"/>
    <connection from="D0D1" to="D1C1" fromLane="1" toLane="1" via=":D1_11_0" tl="D1" linkIndex="11" dir="l" state="o"/>
    <connection from="D1C1" to="C1C2" fromLane="0" toLane="0" via=":C1_4_0" tl="C1" linkIndex="4" dir="r" state="o"/>
    <connection from="D1C1" to="C1B1" fromLane="0" toLane="0" via=":C1_5_0" tl="C1" linkIndex="5" dir="s" state="o"/>
    <connection from="D1C1" to="C1B1" fromLane="1" toLane="1" via=":C1_5_1" tl="C1" linkIndex="6" dir="s" state="o"/>
    <connection from="D1C1" to="C1C0" fromLane="1" toLane="1" via=":C1_7_0" tl="C1" linkIndex="7" dir="l" state="o"/>
    <connection from="D1D0" to="D0C0" fromLane="0" toLane="0" via=":D0_0_0" tl="D0" linkIndex="0" dir="r" state="O"/>
    <connection from="D1D0" to="D0Ds" fromLane="0" toLane="0" via=":D0_1_0" tl="D0" linkIndex="1" dir="s" state="O"/>
    <connection from="D1D0" to="D0Ds" fromLane="1" toLane="1" via=":D0_1_1" tl="D0" linkIndex="2" dir="s" state="O"/>
    <connection from="D1D0" to="D0e0" fromLane="1" toLane="1" via=":D0_3_0" tl="D0" linkIndex="3" dir="l" state="o"/>
    <connection from="D1D2" to="D2e2" fromLane="0" toLane="0" via=":D2_8_0" tl="D2" linkIndex="8" dir="r" state="O"/>
    <connection from="D1D2" to="D2D3" fromLane="0" toLane="0" via=":D2_9_0" tl="D2" linkIndex="9" dir="s" state="O"/>
    <connection from="D1D2" to="D2D3" fromLane="1" toLane="1" via=":D2_9_1" tl="D2" linkIndex="10" dir="s" state="O"/>
    <connection from="D1D2" to="D2C2" fromLane="1" toLane="1" via=":D2_11_0" tl="D2" linkIndex="11" dir="l" state="o"/>
    <connection from="D2C2" to="C2C3" fromLane="0" toLane="0" via=":C2_4_0" tl="C2" linkIndex="4" dir="r" state="o"/>
    <connection from="D2C2" to="C2B2" fromLane="0" toLane="0" via=":C2_5_0" tl="C2" linkIndex="5" dir="s" state="o"/>
    <connection from="D2C2" to="C2B2" fromLane="1" toLane="1" via=":C2_5_1" tl="C2" linkIndex="6" dir="s" state="o"/>
    <connection from="D2C2" to="C2C1" fromLane="1" toLane="1" via=":C2_7_0" tl="C2" linkIndex="7" dir="l" state="o"/>
    <connection from="D2D1" to="D1C1" fromLane="0" toLane="0" via=":D1_0_0" tl="D1" linkIndex="0" dir="r" state="O"/>
    <connection from="D2D1" to="D1D0" fromLane="0" toLane="0" via=":D1_1_0" tl="D1" linkIndex="1" dir="s" state="O"/>
    <connection from="D2D1" to="D1D0" fromLane="1" toLane="1" via=":D1_1_1" tl="D1" linkIndex="2" dir="s" state="O"/>
    <connection from="D2D1" to="D1e1" fromLane="1" toLane="1" via=":D1_3_0" tl="D1" linkIndex="3" dir="l" state="o"/>
    <connection from="D2D3" to="D3e3" fromLane="0" toLane="0" via=":D3_8_0" tl="D3" linkIndex="8" dir="r" state="O"/>
    <connection from="D2D3" to="D3Dn" fromLane="0" toLane="0" via=":D3_9_0" tl="D3" linkIndex="9" dir="s" state="O"/>
    <connection from="D2D3" to="D3Dn" fromLane="1" toLane="1" via=":D3_9_1" tl="D3" linkIndex="10" dir="s" state="O"/>
    <connection from="D2D3" to="D3C3" fromLane="1" toLane="1" via=":D3_11_0" tl="D3" linkIndex="11" dir="l" state="o"/>
    <connection from="D3C3" to="C3Cn" fromLane="0" toLane="0" via=":C3_4_0" tl="C3" linkIndex="4" dir="r" state="o"/>
    <connection from="D3C3" to="C3B3" fromLane="0" toLane="0" via=":C3_5_0" tl="C3" linkIndex="5" dir="s" state="o"/>
    <connection from="D3C3" to="C3B3" fromLane="1" toLane="1" via=":C3_5_1" tl="C3" linkIndex="6" dir="s" state="o"/>
    <connection from="D3C3" to="C3C2" fromLane="1" toLane="1" via=":C3_7_0" tl="C3" linkIndex="7" dir="l" state="o"/>
    <connection from="D3D2" to="D2C2" fromLane="0" toLane="0" via=":D2_0_0" tl="D2" linkIndex="0" dir="r" state="O"/>
    <connection from="D3D2" to="D2D1" fromLane="0" toLane="0" via=":D2_1_0" tl="D2" linkIndex="1" dir="s" state="O"/>
    <connection from="D3D2" to="D2D1" fromLane="1" toLane="1" via=":D2_1_1" tl="D2" linkIndex="2" dir="s" state="O"/>
    <connection from="D3D2" to="D2e2" fromLane="1" toLane="1" via=":D2_3_0" tl="D2" linkIndex="3" dir="l" state="o"/>
    <connection from="DnD3" to="D3C3" fromLane="0" toLane="0" via=":D3_0_0" tl="D3" linkIndex="0" dir="r" state="O"/>
    <connection from="DnD3" to="D3D2" fromLane="0" toLane="0" via=":D3_1_0" tl="D3" linkIndex="1" dir="s" state="O"/>
    <connection from="DnD3" to="D3D2" fromLane="1" toLane="1" via=":D3_1_1" tl="D3" linkIndex="2" dir="s" state="O"/>
    <connection from="DnD3" to="D3e3" fromLane="1" toLane="1" via=":D3_3_0" tl="D3" linkIndex="3" dir="l" state="o"/>
    <connection from="DsD0" to="D0e0" fromLane="0" toLane="0" via=":D0_8_0" tl="D0" linkIndex="8" dir="r" state="O"/>
    <connection from="DsD0" to="D0D1" fromLane="0" toLane="0" via=":D0_9_0" tl="D0" linkIndex="9" dir="s" state="O"/>
    <connection from="DsD0" to="D0D1" fromLane="1" toLane="1" via=":D0_9_1" tl="D0" linkIndex="10" dir="s" state="O"/>
    <connection from="DsD0" to="D0C0" fromLane="1" toLane="1" via=":D0_11_0" tl="D0" linkIndex="11" dir="l" state="o"/>
    <connection from="e0D0" to="D0D1" fromLane="0" toLane="0" via=":D0_4_0" tl="D0" linkIndex="4" dir="r" state="o"/>
    <connection from="e0D0" to="D0C0" fromLane="0" toLane="0" via=":D0_5_0" tl="D0" linkIndex="5" dir="s" state="o"/>
    <connection from="e0D0" to="D0C0" fromLane="1" toLane="1" via=":D0_5_1" tl="D0" linkIndex="6" dir="s" state="o"/>
    <connection from="e0D0" to="D0Ds" fromLane="1" toLane="1" via=":D0_7_0" tl="D0" linkIndex="7" dir="l" state="o"/>
    <connection from="e1D1" to="D1D2" fromLane="0" toLane="0" via=":D1_4_0" tl="D1" linkIndex="4" dir="r" state="o"/>
    <connection from="e1D1" to="D1C1" fromLane="0" toLane="0" via=":D1_5_0" tl="D1" linkIndex="5" dir="s" state="o"/>
    <connection from="e1D1" to="D1C1" fromLane="1" toLane="1" via=":D1_5_1" tl="D1" linkIndex="6" dir="s" state="o"/>
    <connection from="e1D1" to="D1D0" fromLane="1" toLane="1" via=":D1_7_0" tl="D1" linkIndex="7" dir="l" state="o"/>
    <connection from="e2D2" to="D2D3" fromLane="0" toLane="0" via=":D2_4_0" tl="D2" linkIndex="4" dir="r" state="o"/>
    <connection from="e2D2" to="D2C2" fromLane="0" toLane="0" via=":D2_5_0" tl="D2" linkIndex="5" dir="s" state="o"/>
    <connection from="e2D2" to="D2C2" fromLane="1" toLane="1" via=":D2_5_1" tl="D2" linkIndex="6" dir="s" state="o"/>
    <connection from="e2D2" to="D2D1" fromLane="1" toLane="1" via=":D2_7_0" tl="D2" linkIndex="7" dir="l" state="o"/>
    <connection from="e3D3" to="D3Dn" fromLane="0" toLane="0" via=":D3_4_0" tl="D3" linkIndex="4" dir="r" state="o"/>
    <connection from="e3D3" to="D3C3" fromLane="0" toLane="0" via=":D3_5_0" tl="D3" linkIndex="5" dir="s" state="o"/>
    <connection from="e3D3" to="D3C3" fromLane="1" toLane="1" via=":D3_5_1" tl="D3" linkIndex="6" dir="s" state="o"/>
    <connection from="e3D3" to="D3D2" fromLane="1" toLane="1" via=":D3_7_0" tl="D3" linkIndex="7" dir="l" state="o"/>
    <connection from="w0A0" to="A0As" fromLane="0" toLane="0" via=":A0_12_0" tl="A0" linkIndex="12" dir="r" state="o"/>
    <connection from="w0A0" to="A0B0" fromLane="0" toLane="0" via=":A0_13_0" tl="A0" linkIndex="13" dir="s" state="o"/>
    <connection from="w0A0" to="A0B0" fromLane="1" toLane="1" via=":A0_13_1" tl="A0" linkIndex="14" dir="s" state="o"/>
    <connection from="w0A0" to="A0A1" fromLane="1" toLane="1" via=":A0_15_0" tl="A0" linkIndex="15" dir="l" state="o"/>
    <connection from="w1A1" to="A1A0" fromLane="0" toLane="0" via=":A1_12_0" tl="A1" linkIndex="12" dir="r" state="o"/>
    <connection from="w1A1" to="A1B1" fromLane="0" toLane="0" via=":A1_13_0" tl="A1" linkIndex="13" dir="s" state="o"/>
    <connection from="w1A1" to="A1B1" fromLane="1" toLane="1" via=":A1_13_1" tl="A1" linkIndex="14" dir="s" state="o"/>
    <connection from="w1A1" to="A1A2" fromLane="1" toLane="1" via=":A1_15_0" tl="A1" linkIndex="15" dir="l" state="o"/>
    <connection from="w2A2" to="A2A1" fromLane="0" toLane="0" via=":A2_12_0" tl="A2" linkIndex="12" dir="r" state="o"/>
    <connection from="w2A2" to="A2B2" fromLane="0" toLane="0" via=":A2_13_0" tl="A2" linkIndex="13" dir="s" state="o"/>
    <connection from="w2A2" to="A2B2" fromLane="1" toLane="1" via=":A2_13_1" tl="A2" linkIndex="14" dir="s" state="o"/>
    <connection from="w2A2" to="A2A3" fromLane="1" toLane="1" via=":A2_15_0" tl="A2" linkIndex="15" dir="l" state="o"/>
    <connection from="w3A3" to="A3A2" fromLane="0" toLane="0" via=":A3_12_0" tl="A3" linkIndex="12" dir="r" state="o"/>
    <connection from="w3A3" to="A3B3" fromLane="0" toLane="0" via=":A3_13_0" tl="A3" linkIndex="13" dir="s" state="o"/>
    <connection from="w3A3" to="A3B3" fromLane="1" toLane="1" via=":A3_13_1" tl="A3" linkIndex="14" dir="s" state="o"/>
    <connection from="w3A3" to="A3An" fromLane="1" toLane="1" via=":A3_15_0" tl="A3" linkIndex="15" dir="l" state="o"/>

    <connection from=":A0_0" to="A0w0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A0_1" to="A0As" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_1" to="A0As" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A0_3" to="A0B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A0_4" to="A0A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A0_5" to="A0w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_5" to="A0w0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A0_7" to="A0As" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A0_8" to="A0B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A0_9" to="A0A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_9" to="A0A1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A0_11" to="A0w0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A0_12" to="A0As" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A0_13" to="A0B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_13" to="A0B0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A0_15" to="A0A1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A1_0" to="A1w1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_1" to="A1A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_1" to="A1A0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A1_3" to="A1B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A1_4" to="A1A2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_5" to="A1w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_5" to="A1w1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A1_7" to="A1A0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A1_8" to="A1B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_9" to="A1A2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_9" to="A1A2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A1_11" to="A1w1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A1_12" to="A1A0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_13" to="A1B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_13" to="A1B1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A1_15" to="A1A2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A2_0" to="A2w2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A2_1" to="A2A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A2_1" to="A2A1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A2_3" to="A2B2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A2_4" to="A2A3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A2_5" to="A2w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A2_5" to="A2w2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A2_7" to="A2A1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A2_8" to="A2B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A2_9" to="A2A3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A2_9" to="A2A3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A2_11" to="A2w2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A2_12" to="A2A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A2_13" to="A2B2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A2_13" to="A2B2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A2_15" to="A2A3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A3_0" to="A3w3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A3_1" to="A3A2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A3_1" to="A3A2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A3_3" to="A3B3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A3_4" to="A3An" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A3_5" to="A3w3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A3_5" to="A3w3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A3_7" to="A3A2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A3_8" to="A3B3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A3_9" to="A3An" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A3_9" to="A3An" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A3_11" to="A3w3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A3_12" to="A3A2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A3_13" to="A3B3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A3_13" to="A3B3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":A3_15" to="A3An" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_0" to="B0A0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_1" to="B0Bs" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_1" to="B0Bs" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B0_3" to="B0C0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_4" to="B0B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_5" to="B0A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_5" to="B0A0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B0_7" to="B0Bs" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_8" to="B0C0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_9" to="B0B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_9" to="B0B1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B0_11" to="B0A0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_12" to="B0Bs" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_13" to="B0C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_13" to="B0C0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B0_15" to="B0B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_0" to="B1A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_1" to="B1B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_1" to="B1B0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B1_3" to="B1C1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_4" to="B1B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_5" to="B1A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_5" to="B1A1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B1_7" to="B1B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_8" to="B1C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_9" to="B1B2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_9" to="B1B2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B1_11" to="B1A1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_12" to="B1B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_13" to="B1C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_13" to="B1C1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B1_15" to="B1B2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B2_0" to="B2A2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_1" to="B2B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B2_1" to="B2B1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B2_3" to="B2C2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B2_4" to="B2B3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_5" to="B2A2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B2_5" to="B2A2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B2_7" to="B2B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B2_8" to="B2C2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_9" to="B2B3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B2_9" to="B2B3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B2_11" to="B2A2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B2_12" to="B2B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_13" to="B2C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B2_13" to="B2C2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B2_15" to="B2B3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B3_0" to="B3A3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B3_1" to="B3B2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B3_1" to="B3B2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B3_3" to="B3C3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B3_4" to="B3Bn" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B3_5" to="B3A3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B3_5" to="B3A3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B3_7" to="B3B2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B3_8" to="B3C3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B3_9" to="B3Bn" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B3_9" to="B3Bn" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B3_11" to="B3A3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B3_12" to="B3B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B3_13" to="B3C3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B3_13" to="B3C3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":B3_15" to="B3Bn" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C0_0" to="C0B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_1" to="C0Cs" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_1" to="C0Cs" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C0_3" to="C0D0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C0_4" to="C0C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_5" to="C0B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_5" to="C0B0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C0_7" to="C0Cs" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C0_8" to="C0D0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_9" to="C0C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_9" to="C0C1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C0_11" to="C0B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C0_12" to="C0Cs" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_13" to="C0D0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_13" to="C0D0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C0_15" to="C0C1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_0" to="C1B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_1" to="C1C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_1" to="C1C0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C1_3" to="C1D1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_4" to="C1C2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_5" to="C1B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_5" to="C1B1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C1_7" to="C1C0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_8" to="C1D1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_9" to="C1C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_9" to="C1C2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C1_11" to="C1B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_12" to="C1C0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_13" to="C1D1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_13" to="C1D1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C1_15" to="C1C2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C2_0" to="C2B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C2_1" to="C2C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C2_1" to="C2C1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C2_3" to="C2D2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C2_4" to="C2C3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C2_5" to="C2B2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C2_5" to="C2B2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C2_7" to="C2C1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C2_8" to="C2D2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C2_9" to="C2C3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C2_9" to="C2C3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C2_11" to="C2B2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C2_12" to="C2C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C2_13" to="C2D2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C2_13" to="C2D2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C2_15" to="C2C3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C3_0" to="C3B3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C3_1" to="C3C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C3_1" to="C3C2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C3_3" to="C3D3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C3_4" to="C3Cn" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C3_5" to="C3B3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C3_5" to="C3B3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C3_7" to="C3C2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C3_8" to="C3D3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C3_9" to="C3Cn" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C3_9" to="C3Cn" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C3_11" to="C3B3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C3_12" to="C3C2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C3_13" to="C3D3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C3_13" to="C3D3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":C3_15" to="C3Cn" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D0_0" to="D0C0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D0_1" to="D0Ds" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D0_1" to="D0Ds" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D0_3" to="D0e0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D0_4" to="D0D1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D0_5" to="D0C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D0_5" to="D0C0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D0_7" to="D0Ds" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D0_8" to="D0e0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D0_9" to="D0D1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D0_9" to="D0D1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D0_11" to="D0C0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D0_12" to="D0Ds" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D0_13" to="D0e0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D0_13" to="D0e0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D0_15" to="D0D1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D1_0" to="D1C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D1_1" to="D1D0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D1_1" to="D1D0" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D1_3" to="D1e1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D1_4" to="D1D2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D1_5" to="D1C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D1_5" to="D1C1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D1_7" to="D1D0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D1_8" to="D1e1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D1_9" to="D1D2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D1_9" to="D1D2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D1_11" to="D1C1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D1_12" to="D1D0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D1_13" to="D1e1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D1_13" to="D1e1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D1_15" to="D1D2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D2_0" to="D2C2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D2_1" to="D2D1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D2_1" to="D2D1" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D2_3" to="D2e2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D2_4" to="D2D3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D2_5" to="D2C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D2_5" to="D2C2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D2_7" to="D2D1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D2_8" to="D2e2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D2_9" to="D2D3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D2_9" to="D2D3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D2_11" to="D2C2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D2_12" to="D2D1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D2_13" to="D2e2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D2_13" to="D2e2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D2_15" to="D2D3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D3_0" to="D3C3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D3_1" to="D3D2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D3_1" to="D3D2" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D3_3" to="D3e3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D3_4" to="D3Dn" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D3_5" to="D3C3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D3_5" to="D3C3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D3_7" to="D3D2" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D3_8" to="D3e3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D3_9" to="D3Dn" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D3_9" to="D3Dn" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D3_11" to="D3C3" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":D3_12" to="D3D2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D3_13" to="D3e3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D3_13" to="D3e3" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":D3_15" to="D3Dn" fromLane="0" toLane="1" dir="l" state="M"/>

</net>
