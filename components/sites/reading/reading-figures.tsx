import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { changeBetween, meanOf, shareOf, type Measure } from '@/components/dashboard/change';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { hrefWith } from '@/lib/common/view';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import type { ReadingCardData } from '@/lib/sites/dashboard/reading-card';
import { READING_FIGURES, type Reading, type ReadingFigure } from '@/lib/sites/model/reading';
import { useFigureText } from './use-figure-text';

/** The sums hold no spread. A depth scatters at most as a share does, and times are taken to be geometric. */
function measureOf(reading: Reading, figure: ReadingFigure): Measure {
  return (figure === 'secondsPerView' ? meanOf : shareOf)(reading[figure], reading.measuredViews);
}

interface ReadingFiguresProps {
  context: SiteContext;
  data: ReadingCardData;
  reading: Reading;
}

/** A figure, clicked, is charted or sorted by. */
export function ReadingFigures({ context, data, reading }: ReadingFiguresProps): ReactNode {
  const t = useTranslations('reading');
  const format = useFormat();
  const write = useFigureText();
  const { previous } = data.summary;
  const dates = format.days(previous.from, previous.to);
  const before = previous.reading;
  const selected = data.open?.tab === 'trend' ? data.charted : data.sort;
  return (
    <div className="-mx-2 sm:-mx-3.5">
      <Headlines>
        {READING_FIGURES.map((figure) => (
          <Headline
            key={figure}
            label={t(`${figure}.label`)}
            value={write(reading, figure)}
            explanation={(['about', 'over', 'under'] as const).map((part) => (
              <p key={part}>{t(`${figure}.${part}`)}</p>
            ))}
            change={before ? changeBetween(measureOf(reading, figure), measureOf(before, figure)) : undefined}
            previous={before ? t('previous', { dates, value: write(before, figure) }) : t('noPrevious')}
            href={hrefWith(context.view, { readingBy: figure, readingOrder: undefined, readingOffset: undefined })}
            selected={figure === selected}
          />
        ))}
      </Headlines>
    </div>
  );
}
