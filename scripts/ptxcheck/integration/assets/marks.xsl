<?xml version="1.0" encoding="UTF-8"?>

<!-- Puts the marks into an HTML build. The gate points the import at the target's own stylesheet,
     if it has one, and writes ptxcheck-marks.xml beside this file. Each template here only adds to
     what the imported one does. Since xsl:apply-imports passes no parameters on, it is used only
     where there are none. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:exsl="http://exslt.org/common"
    xmlns:pi="http://pretextbook.org/2020/pretext/internal"
    exclude-result-prefixes="pi"
    extension-element-prefixes="exsl">

  <xsl:import href="./core/pretext-html.xsl"/>

  <xsl:variable name="ptxcheck" select="document('ptxcheck-marks.xml')/marks"/>
  <xsl:key name="ptxcheck" match="/marks/block|/marks/tally" use="@path"/>
  <xsl:key name="ptxcheck-mark" match="/marks/block/mark" use="@key"/>

  <!-- 1. Assembly's version pass makes the document that was checked. Later passes drop and add
       elements, so each block with a mark or a tally is given its path in that document. -->
  <xsl:template match="/*" mode="version">
    <xsl:variable name="assembled">
      <xsl:apply-imports/>
    </xsl:variable>
    <xsl:apply-templates select="exsl:node-set($assembled)/*" mode="ptxcheck-paths"/>
  </xsl:template>

  <xsl:template match="node()" mode="ptxcheck-paths" priority="-1">
    <xsl:copy/>
  </xsl:template>

  <xsl:template match="*" mode="ptxcheck-paths">
    <xsl:param name="parent"/>
    <xsl:variable name="before" select="preceding-sibling::*[name() = name(current())]"/>
    <xsl:variable name="path" select="concat($parent, '/', name(), '[', count($before) + 1, ']')"/>
    <xsl:copy>
      <xsl:copy-of select="@*"/>
      <xsl:for-each select="$ptxcheck">
        <xsl:for-each select="key('ptxcheck', $path)">
          <xsl:attribute name="ptxcheck-{name()}"><xsl:value-of select="$path"/></xsl:attribute>
        </xsl:for-each>
      </xsl:for-each>
      <xsl:apply-templates mode="ptxcheck-paths">
        <xsl:with-param name="parent" select="$path"/>
      </xsl:apply-templates>
    </xsl:copy>
  </xsl:template>

  <!-- 2. By the augment pass every display is an md of mrows, and every id is fixed, so that a new
       element renames no link or picture. Each block's slots are made as slots.py counts them, and
       then only those with a mark are kept. -->
  <xsl:template match="/*" mode="augment">
    <xsl:variable name="augmented">
      <xsl:apply-imports/>
    </xsl:variable>
    <xsl:apply-templates select="exsl:node-set($augmented)/*" mode="ptxcheck-blocks"/>
  </xsl:template>

  <xsl:template match="node()" mode="ptxcheck-blocks">
    <xsl:copy>
      <xsl:copy-of select="@*"/>
      <xsl:apply-templates mode="ptxcheck-blocks"/>
    </xsl:copy>
  </xsl:template>

  <xsl:template match="*[@ptxcheck-block]" mode="ptxcheck-blocks">
    <xsl:variable name="path" select="string(@ptxcheck-block)"/>
    <xsl:variable name="content">
      <!-- With no one element around them, libxml2's preceding axis would miss the first. -->
      <content>
        <xsl:apply-templates mode="ptxcheck-slots"/>
        <ptxcheck-slot ptxcheck-slot=""/>
      </content>
    </xsl:variable>
    <xsl:variable name="slotted" select="exsl:node-set($content)/content"/>
    <xsl:variable name="slots" select="count($slotted//@ptxcheck-slot)"/>
    <xsl:copy>
      <xsl:copy-of select="@*"/>
      <xsl:for-each select="$ptxcheck">
        <xsl:variable name="block" select="key('ptxcheck', $path)[self::block]"/>
        <xsl:apply-templates select="$slotted/node()" mode="ptxcheck-keep">
          <xsl:with-param name="block" select="$block[@slots = $slots]"/>
        </xsl:apply-templates>
        <!-- Where the two counts differ, a mark at the end is better than one by the wrong row. -->
        <xsl:for-each select="$block[@slots != $slots]/mark">
          <ptxcheck-slot ptxcheck-mark="{@key}"/>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:copy>
  </xsl:template>

  <xsl:template match="node()" mode="ptxcheck-slots" priority="-1">
    <xsl:if test="self::md or self::ol or self::ul or self::dl">
      <ptxcheck-slot ptxcheck-slot=""/>
    </xsl:if>
    <xsl:choose>
      <xsl:when test="self::md or self::pi:intertext or contains($ptxcheck/@inline, concat(' ', name(), ' '))">
        <xsl:copy>
          <xsl:copy-of select="@*"/>
          <xsl:apply-templates mode="ptxcheck-slots"/>
        </xsl:copy>
      </xsl:when>
      <xsl:otherwise>
        <xsl:apply-templates select="." mode="ptxcheck-blocks"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- A formula is its own slot, as PreTeXt takes the punctuation that directly follows into it. -->
  <xsl:template match="m|mrow" mode="ptxcheck-slots">
    <xsl:copy>
      <xsl:attribute name="ptxcheck-slot"/>
      <xsl:copy-of select="@*|node()"/>
    </xsl:copy>
  </xsl:template>

  <xsl:template match="text()" name="ptxcheck-stops" mode="ptxcheck-slots">
    <xsl:param name="text" select="string(.)"/>
    <xsl:variable name="points" select="translate($text, '?!', '..')"/>
    <xsl:variable name="length" select="string-length(substring-before(concat($points, '.'), '.')) + 1"/>
    <xsl:value-of select="substring($text, 1, $length)"/>
    <xsl:if test="contains($points, '.')">
      <ptxcheck-slot ptxcheck-slot=""/>
      <xsl:call-template name="ptxcheck-stops">
        <xsl:with-param name="text" select="substring($text, $length + 1)"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template match="node()" mode="ptxcheck-keep">
    <xsl:param name="block"/>
    <xsl:variable name="number" select="count(self::*[@ptxcheck-slot]/preceding::*[@ptxcheck-slot]) + 1"/>
    <xsl:variable name="key" select="$block/mark/@key[current()/@ptxcheck-slot][. = concat($block/@path, '#', $number)]"/>
    <xsl:if test="$key or not(self::ptxcheck-slot[@ptxcheck-slot])">
      <xsl:copy>
        <xsl:copy-of select="@*[name() != 'ptxcheck-slot']"/>
        <xsl:if test="$key">
          <xsl:attribute name="ptxcheck-mark"><xsl:value-of select="$key"/></xsl:attribute>
        </xsl:if>
        <xsl:apply-templates mode="ptxcheck-keep">
          <xsl:with-param name="block" select="$block"/>
        </xsl:apply-templates>
      </xsl:copy>
    </xsl:if>
  </xsl:template>

  <!-- 3. The HTML. Titles and references are printed inside links, where no button may stand. -->
  <xsl:template match="ptxcheck-slot" name="ptxcheck-mark">
    <xsl:variable name="key" select="string(@ptxcheck-mark[not(ancestor::title or ancestor::xref)])"/>
    <xsl:for-each select="$ptxcheck">
      <xsl:copy-of select="key('ptxcheck-mark', $key)/*"/>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="m[@ptxcheck-mark]">
    <xsl:apply-imports/>
    <xsl:call-template name="ptxcheck-mark"/>
  </xsl:template>

  <xsl:template match="md[mrow/@ptxcheck-mark]">
    <xsl:param name="b-original" select="true()"/>
    <xsl:param name="heading-level"/>
    <ptxcheck-display>
      <xsl:apply-templates select="." mode="born-visible">
        <xsl:with-param name="b-original" select="$b-original"/>
        <xsl:with-param name="heading-level" select="$heading-level"/>
      </xsl:apply-templates>
      <xsl:for-each select="mrow">
        <div><xsl:call-template name="ptxcheck-mark"/></div>
      </xsl:for-each>
    </ptxcheck-display>
  </xsl:template>

  <!-- The permalink is the last thing inside a block, on its page and in a knowl alike. -->
  <xsl:template match="*[@ptxcheck-tally]" mode="permalink">
    <xsl:variable name="path" select="string(@ptxcheck-tally)"/>
    <xsl:for-each select="$ptxcheck">
      <xsl:copy-of select="key('ptxcheck', $path)[self::tally]/*"/>
    </xsl:for-each>
    <xsl:apply-imports/>
  </xsl:template>

  <!-- This is in the head of every page, since a knowl can bring marks to any of them. -->
  <xsl:template match="*" mode="knowl">
    <xsl:apply-imports/>
    <xsl:copy-of select="$ptxcheck/head/*"/>
  </xsl:template>

</xsl:stylesheet>
