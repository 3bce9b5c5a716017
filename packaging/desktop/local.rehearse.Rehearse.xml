<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-rehearse-record">
    <comment>Rehearse record</comment>
    <sub-class-of type="text/plain"/>
    <icon name="local.rehearse.Rehearse"/>
    <glob pattern="*.infra"/>
  </mime-type>
</mime-info>
