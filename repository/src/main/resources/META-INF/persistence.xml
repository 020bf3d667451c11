<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_2.xsd"
             version="3.2">
  <persistence-unit name="penstock" transaction-type="RESOURCE_LOCAL">
    <class>dev.penstock.repository.definition.FolderRow</class>
    <class>dev.penstock.repository.definition.VersionRow</class>
    <class>dev.penstock.repository.account.AccountRow</class>
    <class>dev.penstock.repository.account.TokenRow</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <property name="eclipselink.weaving" value="false"/>
      <property name="eclipselink.target-server" value="None"/>
      <property name="eclipselink.logging.level" value="OFF"/>
    </properties>
  </persistence-unit>
</persistence>
