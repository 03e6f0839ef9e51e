<?xml version="1.0" encoding="UTF-8"?>
<actions>
    <action>
        <triggers>
            <keyphrase>greet</keyphrase>
        </triggers>
        <subjects>
            <entity>curator</entity>
        </subjects>
        <consumed>
        </consumed>
        <produced>
            <entity>postcard</entity>
        </produced>
        <narration>You are offered a gift</narration>
    </action>
</actions>
