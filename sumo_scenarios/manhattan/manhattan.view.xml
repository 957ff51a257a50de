<?xml version="1.0" encoding="UTF-8"?>
<viewsettings>
    <scheme name="v2x">
        <background backgroundColor="236,234,228" showGrid="0"/>
        <vehicles vehicleQuality="2" vehicle_minSize="16" vehicle_constantSize="1" vehicleName_show="1" vehicleName_size="36" vehicleName_color="40,40,40"/>
    </scheme>
</viewsettings>
