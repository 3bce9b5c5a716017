<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.rehearse.Rehearse</id>
  <!-- AppStream requires this. It covers this description alone, and not the program. -->
  <metadata_license>FSFAP</metadata_license>
  <name>Rehearse</name>
  <summary>Watch an infrastructure change before you run it</summary>
  <description>
    <p>
      Rehearse opens a Terraform or OpenTofu plan, a Puppet catalog, or a record in its own small language, and plays a
      simulated apply. It needs no credentials and uses no network.
    </p>
    <ul>
      <li>The order of the operations, and why each waits</li>
      <li>How long the apply takes, and what capacity is lost meanwhile</li>
      <li>What is skipped if one operation fails</li>
      <li>Pictures as SVG, PNG and PDF</li>
    </ul>
  </description>
  <launchable type="desktop-id">local.rehearse.Rehearse.desktop</launchable>
  <provides>
    <binary>rehearse</binary>
    <mediatype>text/x-rehearse-record</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
