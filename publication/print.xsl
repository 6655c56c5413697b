<?xml version="1.0" encoding="UTF-8"?>

<!-- How the PDF differs from PreTeXt's usual one. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="./core/pretext-latex.xsl"/>
  <xsl:include href="require-check.xsl"/>

  <!-- PreTeXt sets code in Inconsolata, which Debian has only in a package of over a gigabyte. -->
  <xsl:template name="font-xelatex-mono">
    <xsl:text>\setmonofont[BoldFont=lmmonolt10-bold.otf,ItalicFont=lmmono10-italic.otf]{lmmono10-regular.otf}&#xa;</xsl:text>
  </xsl:template>

  <!-- Space code as its font was designed, and keep each display on one page. -->
  <xsl:param name="latex.preamble.late" select="'\lstset{basewidth=0.5em}\interdisplaylinepenalty=10000'"/>

  <!-- PreTeXt leaves a picture's description out of the PDF. -->
  <xsl:template match="figure/image[description]">
    <xsl:apply-imports/>
    <xsl:text>\begin{quote}\footnotesize&#xa;</xsl:text>
    <xsl:apply-templates select="description/p"/>
    <xsl:text>\end{quote}&#xa;</xsl:text>
  </xsl:template>
</xsl:stylesheet>
