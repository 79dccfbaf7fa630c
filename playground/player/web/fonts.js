// An SVG file cannot reach the page's fonts, and wider ones in their place would overlap, so it carries its own.

const faceName = ({ fontFamily, fontStyle }) =>
  `${fontStyle === "italic"} ${fontFamily.split(",")[0].replaceAll(/["']/g, "")}`;

function asDataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}

async function embedded(rule) {
  const [, path] = rule.style.getPropertyValue("src").match(/url\("?([^")]+)/);
  const response = await fetch(new URL(path, rule.parentStyleSheet.href ?? location.href));
  return rule.cssText.replace(path, await asDataUrl(await response.blob()));
}

// The page's @font-face rules for the faces that `svg` uses, as CSS with the font files inside.
export async function embeddedFonts(svg) {
  const used = new Set([...svg.querySelectorAll("text")].map((text) => faceName(text.style)));
  const nameOf = ({ style }) =>
    faceName({ fontFamily: style.getPropertyValue("font-family"), fontStyle: style.getPropertyValue("font-style") });
  const rules = [...document.styleSheets]
    .filter((sheet) => !sheet.href || sheet.href.startsWith(`${location.origin}/`)) // others may not be read
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule && used.has(nameOf(rule)));
  // Without a connection, the picture is still saved, in the reader's own fonts.
  return (await Promise.all(rules.map((rule) => embedded(rule).catch(() => "")))).join("\n");
}
