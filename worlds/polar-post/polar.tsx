<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="polar" tilewidth="128" tileheight="112" tilecount="7" columns="0" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="terrain" value="sea"/>
  </properties>
  <image width="64" height="32" source="tiles/sea.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="ice"/>
  </properties>
  <image width="64" height="32" source="tiles/ice.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="track"/>
  </properties>
  <image width="64" height="32" source="tiles/track.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="snow"/>
  </properties>
  <image width="64" height="32" source="tiles/snow.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="prop" value="fir"/>
  </properties>
  <image width="64" height="112" source="tiles/fir.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="prop" value="ice_block"/>
  </properties>
  <image width="64" height="64" source="tiles/ice_block.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="prop" value="igloo"/>
  </properties>
  <image width="128" height="104" source="tiles/igloo.png"/>
 </tile>
</tileset>
