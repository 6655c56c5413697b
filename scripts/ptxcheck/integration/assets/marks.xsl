<?xml version="1.0" encoding="UTF-8"?>

<!-- Puts the marks into an HTML build. The gate points the import at the target's own stylesheet,
     if it has one, and writes ptxcheck-marks.xml beside this file. Each template here only adds to
     what the imported one does, and overrides a mode that takes no parameters, because
     xsl:apply-imports passes none on. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:exsl="http://exslt.org/common"
    extension-element-prefixes="exsl">

  <xsl:import href="./core/pretext-html.xsl"/>

  <xsl:variable name="ptxcheck" select="document('ptxcheck-marks.xml')/marks"/>
  <xsl:key name="ptxcheck-mark" match="/marks/mark" use="@path"/>

  <!-- Assembly's version pass makes the document that was checked. Later passes drop and add
       elements, so each block is given its path in that document. -->
  <xsl:template match="/*" mode="version">
    <xsl:variable name="assembled">
      <xsl:apply-imports/>
    </xsl:variable>
    <xsl:apply-templates select="exsl:node-set($assembled)/*" mode="ptxcheck-paths"/>
  </xsl:template>

  <xsl:template match="@*|node()" mode="ptxcheck-paths">
    <xsl:copy>
      <xsl:if test="self::example|self::question|self::problem|self::computation|self::solution|self::answer">
        <xsl:attribute name="ptxcheck-path">
          <xsl:for-each select="ancestor-or-self::*">
            <xsl:variable name="before" select="preceding-sibling::*[name() = name(current())]"/>
            <xsl:value-of select="concat('/', name(), '[', count($before) + 1, ']')"/>
          </xsl:for-each>
        </xsl:attribute>
      </xsl:if>
      <xsl:apply-templates select="@*[name() != 'ptxcheck-path']|node()" mode="ptxcheck-paths"/>
    </xsl:copy>
  </xsl:template>

  <!-- The permalink is the last thing inside a block, on its page and in a knowl alike. -->
  <xsl:template match="*[@ptxcheck-path]" mode="permalink">
    <xsl:variable name="path" select="string(@ptxcheck-path)"/>
    <xsl:for-each select="$ptxcheck">
      <xsl:copy-of select="key('ptxcheck-mark', $path)/*"/>
    </xsl:for-each>
    <xsl:apply-imports/>
  </xsl:template>

  <!-- Written from here, these files reach zipped and SCORM builds too. -->
  <xsl:template match="/">
    <xsl:apply-imports/>
    <exsl:document href="{$ptxcheck/style/@file}" method="text" encoding="UTF-8">
      <xsl:value-of select="$ptxcheck/style"/>
    </exsl:document>
    <xsl:apply-templates select="$document-root" mode="file-wrap">
      <xsl:with-param name="filename" select="string($ptxcheck/guide/@file)"/>
      <xsl:with-param name="title" select="string($ptxcheck/guide//h2)"/>
      <xsl:with-param name="content" select="$ptxcheck/guide/*"/>
      <xsl:with-param name="b-include-bottom-nav" select="false()"/>
    </xsl:apply-templates>
  </xsl:template>

</xsl:stylesheet>
