<?xml version="1.0" encoding="UTF-8"?>
<!-- The actions of the garden: dig up the key, unlock the shed, and take the trophy. -->
<actions>
    <!-- All the subjects must be at hand, but a command need name only one: "dig molehill". -->
    <action>
        <triggers>
            <keyphrase>dig</keyphrase>
            <keyphrase>dig up</keyphrase>
        </triggers>
        <subjects>
            <entity>molehill</entity>
            <entity>trowel</entity>
        </subjects>
        <consumed>
            <entity>molehill</entity>
        </consumed>
        <produced>
            <entity>key</entity>
            <entity>mole</entity>
        </produced>
        <narration>You dig up a key, and its owner.</narration>
    </action>
    <!-- Producing a location opens a path to it from where the player stands. -->
    <action>
        <triggers>
            <keyphrase>unlock</keyphrase>
            <keyphrase>open</keyphrase>
        </triggers>
        <subjects>
            <entity>padlock</entity>
            <entity>key</entity>
        </subjects>
        <consumed>
            <entity>padlock</entity>
            <entity>key</entity>
        </consumed>
        <produced>
            <entity>shed</entity>
        </produced>
        <narration>The padlock falls off, and the shed is open.</narration>
    </action>
    <!-- Each listing of health takes or gives one point. -->
    <action>
        <triggers>
            <keyphrase>touch</keyphrase>
        </triggers>
        <subjects>
            <entity>cactus</entity>
        </subjects>
        <consumed>
            <entity>health</entity>
        </consumed>
        <produced>
        </produced>
        <narration>Ouch. You lose a point of health.</narration>
    </action>
    <action>
        <triggers>
            <keyphrase>eat</keyphrase>
        </triggers>
        <subjects>
            <entity>tomato</entity>
        </subjects>
        <consumed>
            <entity>tomato</entity>
        </consumed>
        <produced>
            <entity>health</entity>
        </produced>
        <narration>Delicious. You feel better.</narration>
    </action>
</actions>
