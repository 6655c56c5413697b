<?xml version="1.0" encoding="UTF-8"?>

<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="print-style.xsl"/>
  <xsl:include href="require-check.xsl"/>
</xsl:stylesheet>
