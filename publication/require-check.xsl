<?xml version="1.0" encoding="UTF-8"?>

<!-- ptxcheck's gate sets this parameter once the notes have passed. Without it nothing is built, so
     a `pretext` that was installed elsewhere cannot publish them unchecked. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:param name="ptxcheck.checked" select="'no'"/>

  <xsl:template match="/">
    <xsl:if test="$ptxcheck.checked != 'yes'">
      <xsl:message terminate="yes">
        <xsl:text>PTX:ERROR: These notes are checked before they are built, and this pretext has no ptxcheck. </xsl:text>
        <xsl:text>Run scripts/build, or install it beside pretext: run `python -m pip install .` in the project's folder.</xsl:text>
      </xsl:message>
    </xsl:if>
    <xsl:apply-imports/>
  </xsl:template>
</xsl:stylesheet>
