<?xml version="1.0" encoding="UTF-8"?>
<actions>
    <action>
        <triggers>
            <keyphrase>groom</keyphrase>
        </triggers>
        <subjects>
            <entity>camel</entity>
        </subjects>
        <consumed>
        </consumed>
        <produced>
            <entity>saddle</entity>
        </produced>
        <narration>It is ready for a journey</narration>
    </action>
</actions>
