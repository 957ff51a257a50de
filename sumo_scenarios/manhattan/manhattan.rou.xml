<?xml version="1.0" encoding="UTF-8"?>
<!-- The vehicle mix. v2x_nodes makes the vehicles and their routes as the run goes. -->
<routes>
    <vTypeDistribution id="mix">
        <vType id="car" probability="0.80" vClass="passenger" length="5" width="2" height="1.6" decel="2.5" emergencyDecel="7" speedFactor="normc(0.95,0.05,0.8,1)"/>
        <vType id="van" probability="0.15" vClass="delivery" length="6.5" width="2.16" height="2.86" decel="2.5" emergencyDecel="6.5" speedFactor="normc(0.95,0.05,0.8,1)"/>
        <vType id="bus" probability="0.05" vClass="bus" length="13" width="2.6" height="3" decel="2.5" emergencyDecel="5.5" speedFactor="normc(0.85,0.05,0.8,1)"/>
    </vTypeDistribution>
</routes>
