<?xml version="1.0" encoding="UTF-8"?>
<actions>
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
